// What every part of the fake shares: people, ids, the clock and the list of repositories.
import type { Pull } from './pull.js';
import type { Repository } from './repository.js';
import type { Comment } from './reviews.js';

export type Access = 'admin' | 'maintain' | 'write' | 'triage' | 'read' | 'none';

export interface Person {
  id: number;
  login: string;
  token: string;
  access: Access;
  type: 'User' | 'Bot';
}

export interface Publication {
  kind: 'review' | 'comment' | 'reply' | 'resolved';
  by: string;
  pull: number;
  body?: string;
  state?: string;
}

export interface Happening {
  event: 'pull_request' | 'issue_comment' | 'pull_request_review';
  action: string;
  pull: Pull;
  sender: Person;
  details?: Record<string, any>;
}

export class World {
  readonly people: Person[] = [];
  readonly repositories: Repository[] = [];
  readonly publications: Publication[] = [];
  readonly listeners: ((happening: Happening) => void)[] = [];
  /** Each picks out comments that are accepted and then never show. */
  readonly losses: ((comment: Comment) => boolean)[] = [];
  // GitHub's ids have outgrown 32 bits.
  private lastId = 3_000_000_000;

  constructor(
    readonly origin: string,
    readonly folder: string,
  ) {}

  nextId() {
    return ++this.lastId;
  }

  /** The person with this login, made on first use. Passing `access` changes theirs. */
  person(login: string, access?: Access, type: Person['type'] = 'User') {
    const known = this.personNamed(login);
    if (known) return Object.assign(known, access && { access });
    const id = this.people.length + 1;
    const person: Person = { id, login, token: `dummy-token-of-${id}`, access: access ?? 'write', type };
    this.people.push(person);
    return person;
  }

  personNamed(login: string) {
    return this.people.find((person) => sameName(person.login, login));
  }

  /** Every repository is private: to someone without access it does not exist. */
  repositoryFor(viewer: Person, name: string) {
    return this.repositories.find((repository) => viewer.access !== 'none' && sameName(repository.fullName, name));
  }

  announce(happening: Happening) {
    for (const listener of this.listeners) listener(happening);
  }
}

export function sameName(a: string, b: string) {
  return a.toLowerCase() === b.toLowerCase();
}

export function canWrite({ access }: Person) {
  return ['admin', 'maintain', 'write'].includes(access);
}

/** GitHub's times are whole seconds. */
export function now() {
  return new Date().toISOString().replace(/\.\d+/, '');
}
