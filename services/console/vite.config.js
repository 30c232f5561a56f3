export default {
  // Relative addresses let a proxy serve the gateway under any path.
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../../dist/console",
    emptyOutDir: true,
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
  },
};
