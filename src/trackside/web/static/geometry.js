// Which place a tap means. All is in the picture's pixels.

/**
 * The place nearest to a point, if any is within reach.
 * @param {Record<string, Shape[]>} places
 * @param {Point} point
 * @param {number} reach
 */
export function placeNear(places, point, reach) {
  let [nearest, least] = ["", reach];
  for (const [place, shapes] of Object.entries(places)) {
    for (const shape of shapes) {
      const away = distance(shape, point);
      if (away <= least) [nearest, least] = [place, away];
    }
  }
  return nearest;
}

/**
 * @param {Shape} shape
 * @param {Point} point
 */
function distance(shape, point) {
  const sides = shape.map(
    (corner, n) => /** @type {const} */ ([corner, shape.at(n - 1) ?? corner]),
  );
  const toOutline = Math.min(...sides.map(([from, to]) => toSegment(from, to, point)));
  if (shape.length < 3) return toOutline;
  const [x, y] = point;
  const crossed = sides.filter(
    ([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((x2 - x1) * (y - y1)) / (y2 - y1),
  );
  // An area is easy to hit, so a tap beside it is more likely meant for its neighbour.
  return crossed.length % 2 ? 0 : 2 * toOutline;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Point} point
 */
function toSegment([x1, y1], [x2, y2], [x, y]) {
  const [across, down] = [x2 - x1, y2 - y1];
  const along = ((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2 || 1);
  const share = clamp(along, 0, 1);
  return Math.hypot(x1 + share * across - x, y1 + share * down - y);
}

/**
 * @param {Shape[]} shapes
 * @returns {Box}
 */
export function boxAround(shapes, margin = 0) {
  const xs = shapes.flat().map(([x]) => x);
  const ys = shapes.flat().map(([, y]) => y);
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin, Math.max(...ys) + margin];
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
