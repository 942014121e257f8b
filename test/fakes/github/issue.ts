import { checkSize } from './refusal.js';
import type { Repository } from './repository.js';
import { now, type Person } from './world.js';

export interface IssueFields {
  title?: string;
  body?: string;
  author?: Person;
  labels?: string[];
}

export interface IssueComment {
  id: number;
  issue: Issue;
  author: Person;
  body: string;
  createdAt: string;
  updatedAt: string;
}

export class Issue {
  readonly id: number;
  readonly number: number;
  readonly author: Person;
  readonly comments: IssueComment[] = [];
  readonly createdAt = now();
  updatedAt = this.createdAt;
  closedAt: string | null = null;
  title: string;
  body: string | null;
  labels: string[];

  constructor(
    readonly repository: Repository,
    { title = 'Change things', body, author = repository.world.person('author'), labels = [] }: IssueFields,
  ) {
    this.id = repository.world.nextId();
    this.number = repository.issues.push(this);
    this.author = author;
    this.title = title;
    this.body = body || null;
    this.labels = [...labels];
  }

  get url() {
    return `${this.repository.url}/issues/${this.number}`;
  }

  get state() {
    return this.closedAt ? 'closed' : 'open';
  }

  comment(author: Person, body: string) {
    checkSize(body);
    this.updatedAt = now();
    const times = { createdAt: this.updatedAt, updatedAt: this.updatedAt };
    const comment: IssueComment = { id: this.repository.world.nextId(), issue: this, author, body, ...times };
    this.comments.push(comment);
    return comment;
  }
}
