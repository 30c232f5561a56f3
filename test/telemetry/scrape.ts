/** Gives a function that sums the samples of a metric whose labels hold all the given texts. */
export function samplesOf(text) {
  const samples = Array.from(text.matchAll(/^(\w+)(\{.*\})? (\S+)$/gm));
  return (metric, ...labels) => {
    const matching = samples.filter(
      ([, name, own = ""]) => name === metric && labels.every((label) => own.includes(label)),
    );
    if (matching.length === 0) throw new Error(`There is no ${metric} with ${labels}`);
    return matching.reduce((sum, sample) => sum + Number(sample[3]), 0);
  };
}
