import { expect, test } from "vitest";
import { Camera } from "../../services/console/model/camera.ts";

function looking(width, height) {
  const camera = new Camera();
  camera.enter({ width, height });
  camera.resize(800, 600);
  return camera;
}

test.each([
  [1, 1],
  [320, 256],
  [32_768, 3],
])("a zone of %i by %i opens whole", (width, height) => {
  const { left, top, right, bottom } = looking(width, height).box;
  expect([left < -0.5, top < -0.5, right > width - 0.5, bottom > height - 0.5]).not.toContain(false);
});

test("the place under the pointer stays there all through a zoom, which comes to rest", () => {
  const camera = looking(320, 256);
  const [{ x, y }, { scale }] = [camera.toWorld(200, 450), camera];
  camera.zoom(4, 200, 450);
  for (let frame = 0; frame < 100; frame++) {
    camera.glide(16);
    expect([camera.screenX(x), camera.screenY(y)]).toEqual([expect.closeTo(200), expect.closeTo(450)]);
  }
  expect(camera.scale).toBe(4 * scale);
});

test("no pan or zoom loses the map", () => {
  const camera = looking(320, 256);
  camera.pan(1e6, -1e6);
  expect([camera.x, camera.y]).toEqual([319, 0]);
  camera.zoom(1e-9);
  camera.glide(Number.POSITIVE_INFINITY);
  expect(256 * camera.scale).toBeGreaterThan(250);
});
