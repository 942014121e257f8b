import { groupBy } from '../../collections.js';
import { plural, someOf } from '../../text.js';
import type { FactSection } from '../section.js';
import type {
  ChangedAssertion,
  ChangedSignature,
  CodeFacts,
  MovedSymbol,
  References,
  RemovedFile,
  RemovedSymbol,
  Resemblance,
  SkippedTest,
  SymbolFact,
  UnparsedFile,
} from './facts.js';
import { isContainer, qualifiedName } from './outline.js';

const MAX_ITEMS = 40;
const PLACES_SHOWN = 5;
const MEMBERS_SHOWN = 8;

export function codeFactSections(facts: CodeFacts): FactSection[] {
  return [
    section('Removed symbols', removedSymbolItems(facts.removedSymbols)),
    section('Moved symbols that are still sought in their old place', facts.movedSymbols.map(movedSymbolItem)),
    section('Changed signatures', facts.changedSignatures.map(signatureItem)),
    section('Removed files', facts.removedFiles.map(removedFileItem)),
    section(
      'Removed tests',
      facts.removedTests.map((test) => `${test.name} (${place(test)} at the base)`),
    ),
    section('Skipped or focused tests', facts.skippedTests.map(skippedTestItem)),
    section('Assertions changed with the code that they test', facts.changedAssertions.map(assertionItem)),
    section('New code that resembles existing code', facts.similar.map(resemblanceItem)),
    section(
      'Callers of changed functions',
      facts.callers.map((symbol) => `${qualifiedName(symbol)} (${place(symbol)})${usage('called', symbol)}`),
    ),
    section('Source files read as plain lines', facts.unparsed.map(unparsedItem)),
  ].filter(({ items }) => items.length > 0);
}

function section(title: string, items: string[]): FactSection {
  const rest = items.length - MAX_ITEMS;
  return { title, items: rest > 0 ? [...items.slice(0, MAX_ITEMS), `and ${rest} more`] : items };
}

/** The members of a removed class share its line. */
function removedSymbolItems(symbols: RemovedSymbol[]): string[] {
  const keyOf = (path: string, name = ''): string => `${path}\0${name}`;
  const containers = new Set(symbols.filter(isContainer).map(({ path, name }) => keyOf(path, name)));
  const isFolded = (symbol: RemovedSymbol): boolean =>
    containers.has(keyOf(symbol.path, symbol.owner)) && symbol.referenceCount === 0 && !symbol.renamedTo;
  const members = groupBy(symbols.filter(isFolded), ({ path, owner }) => keyOf(path, owner));
  return symbols
    .filter((symbol) => !isFolded(symbol))
    .map((symbol) => {
      const names = (members.get(keyOf(symbol.path, symbol.name)) ?? []).map(({ name }) => name);
      const renaming = symbol.renamedTo ? `, renamed to ${symbol.renamedTo}` : '';
      const contents = names.length > 0 ? `, with ${someOf(names, MEMBERS_SHOWN)}` : '';
      return `${described(symbol)} (${place(symbol)} at the base)${renaming}${contents}${usage('still used', symbol)}`;
    });
}

function movedSymbolItem(symbol: MovedSymbol): string {
  const destination = symbol.to.owner ? `${symbol.to.owner} in ${symbol.to.path}` : symbol.to.path;
  return `${described(symbol)} moved from ${symbol.path} to ${destination}${usage('still sought', symbol)}`;
}

function signatureItem(symbol: ChangedSignature): string {
  const difference = `was \`${symbol.before}\`, is \`${symbol.after}\``;
  return `${described(symbol)} (${place(symbol)}) ${difference}${usage('used unchanged', symbol)}`;
}

function removedFileItem(file: RemovedFile): string {
  return `${file.path}${file.renamedTo ? `, renamed to ${file.renamedTo}` : ''}${usage('still named', file)}`;
}

function skippedTestItem(test: SkippedTest): string {
  const effect = test.how === 'focused' ? 'focused, which switches off the other tests' : 'skipped';
  return `${test.name} (${place(test)}) is ${effect}: \`${test.text}\``;
}

function assertionItem(assertion: ChangedAssertion): string {
  const { name, before, after, subjects } = assertion;
  const difference = after
    ? `(${place(assertion)}): \`${before}\` became \`${after}\``
    : `(${place(assertion)} at the base): \`${before}\` is gone`;
  return `${name} ${difference}; the change also edits ${someOf(subjects)}`;
}

function resemblanceItem({ name, path, to, sharedMembers }: Resemblance): string {
  const shared = sharedMembers.length > 0 ? `; both have ${someOf(sharedMembers, MEMBERS_SHOWN)}` : '';
  return `${name} (${path}) resembles ${to.name} (${to.path})${shared}`;
}

function unparsedItem({ path, reason }: UnparsedFile): string {
  const cause = reason === 'broken' ? 'its syntax could not be read' : 'it is too large to parse';
  return `${path}: ${cause}, so its symbols and complexity were not checked`;
}

function described(symbol: SymbolFact): string {
  return `${symbol.isPublic ? 'public ' : ''}${symbol.kind} ${qualifiedName(symbol)}`;
}

function usage(verb: string, { references, referenceCount, isSearchCut }: References): string {
  const caveat = isSearchCut ? ' (not every file with this name in it was read)' : '';
  if (referenceCount === 0) return caveat;
  const shown = references.slice(0, PLACES_SHOWN);
  const rest = referenceCount - shown.length;
  const more = rest > 0 ? ` and ${plural(rest, 'more place')}` : '';
  return `; ${verb} at ${shown.map(place).join(', ')}${more}${caveat}`;
}

function place({ path, line }: { path: string; line: number }): string {
  return `${path}:${line}`;
}
