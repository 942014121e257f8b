import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Change, readChange } from '../adapters/git/change.js';
import { checkOut } from '../adapters/git/checkout.js';
import { Repository } from '../adapters/git/repository.js';
import { redact } from '../adapters/secrets/index.js';
import type { Operator } from '../adapters/settings/operator.js';
import { createScratch, type ScratchFolder } from '../adapters/system/scratch.js';
import { unique } from '../review/collections.js';
import type { Briefing } from '../review/jobs.js';
import { mapLeaves } from '../review/json.js';
import type { Pin } from '../review/pin.js';
import { findSecrets } from './gate/secrets.js';

/** A pinned review in this process. Everything here is rebuilt from the pin on first use, so any worker can. */
export class OpenReview {
  readonly repository: Repository;
  private readonly made = new Map<string, Promise<unknown>>();
  private readonly folders: ScratchFolder[] = [];

  constructor(
    readonly pin: Pin,
    readonly operator: Operator,
  ) {
    this.repository = new Repository(pin.gitDir);
  }

  change(): Promise<Change> {
    const options = { setAside: this.pin.policy.setAside, home: this.operator.home };
    return this.once('change', () => readChange(this.repository, this.pin, options));
  }

  secrets(): ReturnType<typeof findSecrets> {
    return this.once('secrets', async () => findSecrets(await this.change()));
  }

  briefing(name: string): Promise<Briefing> {
    return this.once(`briefing ${name}`, () => this.operator.store.read(this.pin.id, `briefings/${name}`));
  }

  /** Masks the change's secrets, and any other, in text on its way to a model or to the store. */
  async mask(text: string): Promise<string> {
    // A provider refuses a request with half of a character in it.
    return redact(text.toWellFormed(), (await this.secrets()).values);
  }

  /** Masks every string of a JSON value. */
  async maskAll<Value>(value: Value): Promise<Value> {
    const masked = new Map<unknown, string>();
    mapLeaves(value, (leaf) => typeof leaf === 'string' && masked.set(leaf, leaf));
    for (const text of masked.values()) masked.set(text, await this.mask(text));
    return mapLeaves(value, (leaf) => masked.get(leaf) ?? leaf) as Value;
  }

  /** The head as files, for models that read the disk themselves. */
  checkout(): Promise<string> {
    return this.once('checkout', async () => {
      const folder = await createScratch(this.operator.home);
      this.folders.push(folder);
      await checkOut(this.repository, this.pin.head, folder.path, { links: 'inert' });
      await this.maskCheckout(folder.path);
      return folder.path;
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.made.values());
    await Promise.all(this.folders.splice(0).map((folder) => folder.remove()));
  }

  private async maskCheckout(folder: string): Promise<void> {
    const { values } = await this.secrets();
    if (values.length === 0) return;
    const matches = await this.repository.search(this.pin.head, { patterns: values, as: 'literals', maxPerFile: 1 });
    const texts = await this.repository.read(this.pin.head, unique(matches.map(({ path }) => path)));
    for (const [path, text] of texts) await writeFile(join(folder, path), await this.mask(text));
    // Git would hand back the unmasked files.
    await rm(join(folder, '.git'), { recursive: true });
  }

  /** Makes something once for all the steps and seats of this review. */
  once<Value>(name: string, make: () => Promise<Value>): Promise<Value> {
    if (!this.made.has(name)) {
      const making = make();
      this.made.set(name, making);
      making.catch(() => this.made.delete(name));
    }
    return this.made.get(name) as Promise<Value>;
  }
}
