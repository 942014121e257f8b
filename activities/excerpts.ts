import { unique } from '../review/collections.js';
import { pathOn, type Side } from '../review/diff.js';
import { type ExcerptLine, excerptOf } from '../review/excerpt.js';
import type { Location } from '../review/location.js';
import type { Citation } from '../review/protocol.js';
import type { OpenReview } from './open-review.js';

/** Reads the cited files from git, so that what is quoted never comes from a model. */
export async function readExcerpts(
  review: OpenReview,
  places: readonly Citation[],
  margin: number,
): Promise<(location: Location) => ExcerptLine[]> {
  const files = new Map((await review.change()).files.map((file) => [file.path, file]));
  const pathOf = ({ path, side }: Citation): string => pathOn(side, files.get(path) ?? { path });
  const read = async (side: Side): Promise<Record<string, string>> => {
    const paths = unique(places.filter((place) => place.side === side).map(pathOf));
    return review.maskAll(Object.fromEntries(await review.repository.read(review.pin[side], paths)));
  };
  const [base, head] = await Promise.all([read('base'), read('head')]);
  const texts = { base: new Map(Object.entries(base)), head: new Map(Object.entries(head)) };
  return (location) => excerptOf(texts[location.side].get(pathOf(location)), location, margin);
}
