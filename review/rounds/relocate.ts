import type { Location } from '../location.js';
import { linesOf } from '../text.js';

/** Where a place has moved to: the nearest line that still reads `code`. Undefined when no line does. */
export function relocate(place: Location, code: string | undefined, text: string | undefined): Location | undefined {
  if (code === undefined) return undefined;
  const alike = linesOf(text ?? '').flatMap((row, index) => (row.trim() === code ? index + 1 : []));
  const [line] = alike.sort((a, b) => Math.abs(a - place.line) - Math.abs(b - place.line));
  return line === undefined
    ? undefined
    : { path: place.path, side: place.side, line, endLine: line + place.endLine - place.line };
}
