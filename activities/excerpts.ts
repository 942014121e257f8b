import { unique } from '../review/collections.js';
import { pathOn, type Side } from '../review/diff.js';
import { type ExcerptLine, excerptOf } from '../review/excerpt.js';
import type { Location } from '../review/location.js';
import type { Citation } from '../review/protocol.js';
import type { TextAt } from '../review/rounds/round.js';
import type { OpenReview } from './open-review.js';

/** Reads the cited files from git, masked, so that what is quoted never comes from a model. */
export async function readCited(review: OpenReview, places: readonly Citation[]): Promise<TextAt> {
  const files = new Map((await review.change()).files.map((file) => [file.path, file]));
  const pathOf = ({ path, side }: Citation): string => pathOn(side, files.get(path) ?? { path });
  const read = async (side: Side): Promise<Map<string, string>> => {
    const paths = unique(places.filter((place) => place.side === side).map(pathOf));
    const texts = await review.repository.read(review.pin[side], paths);
    for (const [path, text] of texts) texts.set(path, await review.mask(text));
    return texts;
  };
  const [base, head] = await Promise.all([read('base'), read('head')]);
  return (place) => ({ base, head })[place.side].get(pathOf(place));
}

export async function readExcerpts(
  review: OpenReview,
  places: readonly Citation[],
  margin: number,
): Promise<(location: Location) => ExcerptLine[]> {
  const textAt = await readCited(review, places);
  return (location) => excerptOf(textAt(location), location, margin);
}
