import { type ChangeRef, changeKey } from '../../review/change.js';
import type { ChangeRecord, ChangeStatus } from '../../review/change-status.js';
import { digest } from '../../review/digest.js';
import { EruError } from '../../review/errors.js';
import { redact } from '../secrets/index.js';
import type { ReviewStore } from './reviews.js';

export function readChangeRecord(store: ReviewStore, change: ChangeRef): Promise<ChangeRecord | undefined> {
  return store.get(`change-records/${changeKey(change)}`);
}

export function writeChangeRecord(store: ReviewStore, change: ChangeRef, record: ChangeRecord): Promise<void> {
  return store.put(`change-records/${changeKey(change)}`, record);
}

/** The last status that its workflow saved. Undefined for a change that has had none. */
export async function readChangeStatus(store: ReviewStore, change: ChangeRef): Promise<ChangeStatus | undefined> {
  return (await readChangeRecord(store, change))?.status;
}

/** Returns the id by which a brief names it, so that the text stays out of histories. */
export async function writeIntent(store: ReviewStore, text: string): Promise<string> {
  const intent = await redact(text);
  await store.put(`intents/${digest(intent)}`, intent);
  return digest(intent);
}

export async function readIntent(store: ReviewStore, id: string): Promise<string> {
  const intent = await store.get<string>(`intents/${encodeURIComponent(id)}`);
  if (intent !== undefined) return intent;
  throw new EruError('store', `The store lacks the intent ${id}.`, 'Ask for the review again, with its --intent.');
}
