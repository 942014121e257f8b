import { groupBy } from '../../collections.js';
import { languageOf } from '../../paths.js';
import type { Comparison, Pair, RevisedSymbol } from './compare.js';
import { moduleOf } from './modules.js';
import { type Definition, isCallable, isContainer, isTestCode, type Signature } from './outline.js';
import { scopingOf } from './scoping.js';
import { isInTests, isPrototype, programKey, signaturesOf, typeNamed } from './symbols.js';
import { fingerprint } from './words.js';

const MAX_CALLED_FUNCTIONS = 20;

/** A symbol as the code that uses it knows it. A constructor goes by the name of its class. */
export interface Target
  extends Pick<Definition, 'name' | 'owner' | 'kind' | 'visibility' | 'supertypes' | 'overrides'> {
  /** Where its users look for it at the head. */
  path: string;
  namespace?: string;
  isGone: boolean;
  isPrototype: boolean;
  /** False when no package above its file can be passing it on. */
  isPassedOn: boolean;
  ownerSupertypes: string[];
  arities: Signature['arity'][];
  /** Of the overloads that are not in question. Without types, a call that fits one may as well be a call of it. */
  otherArities?: Signature['arity'][];
}

/** A symbol whose references matter, and why. */
export type Question = {
  target: Target;
  symbol: RevisedSymbol;
  /** True for a member of a removed type, whose own references speak for it. */
  isMoot?: boolean;
} & (
  | { about: 'removal'; renamedTo?: string }
  | { about: 'move'; to: RevisedSymbol }
  | { about: 'signature'; before: string; after: string }
  | { about: 'callers' }
);

/** The most pressing come first, since a large change cannot have them all answered. */
export function questionsAbout({ kept, renamed, removed }: Comparison): Question[] {
  const pairs = kept.filter(({ before }) => !isTestCode(before));
  const signatures = pairs.flatMap(signatureQuestion);
  const resigned = new Set(signatures.map(({ symbol }) => symbol));
  const losses = [
    ...removed.map((symbol) => ({ symbol, renamedTo: undefined })),
    ...renamed.map(({ before, after }) => ({ symbol: before, renamedTo: after.name })),
  ].filter(({ symbol }) => !isTestCode(symbol));
  const lostTypes = new Set(
    removed.filter((symbol) => isContainer(symbol) && !isOpen(symbol)).map(({ file, name }) => `${file.path}\0${name}`),
  );
  const removals = losses.map((loss): Question => {
    const isOwnerLost = lostTypes.has(`${loss.symbol.file.path}\0${loss.symbol.owner}`) && !isContainer(loss.symbol);
    return {
      ...loss,
      about: 'removal',
      isMoot: isOwnerLost,
      target: goneTarget(loss.symbol),
    };
  });
  const edited = pairs.filter((pair) => !resigned.has(pair.after) && isEdited(pair)).map(({ after }) => after);
  const callers = widestFirst(
    edited.map((symbol): Question => ({ about: 'callers', symbol, target: targetOf(symbol) })),
  );
  return [
    ...widestFirst(oncePerSymbol(removals)),
    ...widestFirst(oncePerSymbol(signatures)),
    ...pairs.filter(hasLeftItsScope).map(
      ({ before, after }): Question => ({
        about: 'move',
        symbol: before,
        to: after,
        target: { ...goneTarget(before), isPassedOn: false },
      }),
    ),
    ...callers.slice(0, MAX_CALLED_FUNCTIONS),
  ];
}

/** A type that other files may declare more of. */
function isOpen({ kind, text }: RevisedSymbol): boolean {
  return kind === 'module' || /^[^{]*\bpartial\s/.test(text);
}

function targetOf(symbol: RevisedSymbol): Target {
  const { name, owner, kind, visibility, supertypes, overrides, file, revision } = symbol;
  const container = revision.head && typeNamed(revision.head, owner);
  return {
    ...(kind === 'constructor' ? { name: owner ?? name } : { name, owner }),
    kind,
    visibility,
    supertypes,
    overrides,
    path: revision.head?.path ?? file.path,
    namespace: file.namespace,
    isGone: false,
    isPrototype: isPrototype(file.path, symbol),
    isPassedOn: true,
    ownerSupertypes: container?.supertypes ?? [],
    arities: signaturesOf(symbol).map(({ arity }) => arity),
  };
}

function goneTarget(symbol: RevisedSymbol): Target {
  return { ...targetOf(symbol), isGone: symbol.kind !== 'constructor' };
}

function signatureQuestion({ before, after }: Pair): Question[] {
  if ((before.text === after.text && !isNarrowed({ before, after })) || isInTests(after.file, after.nameLine))
    return [];
  const [old, current] = [signaturesOf(before), signaturesOf(after)];
  const lost = old.filter((signature) => !current.some(({ contract }) => contract === signature.contract));
  const gained = current.filter((signature) => !old.some(({ contract }) => contract === signature.contract));
  const target = { ...targetOf(after), visibility: before.visibility };
  if (lost.length > 0 && current.length > 0) {
    const texts = { before: textOf(lost), after: textOf(gained.length > 0 ? gained : current) };
    const arities = lost.map(({ arity }) => arity);
    const otherArities = current.filter((signature) => !gained.includes(signature)).map(({ arity }) => arity);
    return [{ about: 'signature', symbol: after, target: { ...target, arities, otherArities }, ...texts }];
  }
  if (!isNarrowed({ before, after })) return [];
  const texts = { before: `public ${before.name}`, after: `${after.visibility} ${after.name}` };
  return [{ about: 'signature', symbol: after, target, ...texts }];
}

function isNarrowed({ before, after }: Pair): boolean {
  return before.visibility === 'public' && after.visibility !== 'public' && before.revision === after.revision;
}

function textOf(signatures: Signature[]): string {
  return signatures.map(({ text }) => text).join('; ');
}

function isEdited({ before, after }: Pair): boolean {
  if (!isCallable(after) || before.text === after.text || isInTests(after.file, after.nameLine)) return false;
  return [...fingerprint(before.text)].join() !== [...fingerprint(after.text)].join();
}

/** A member goes along with its type, and a move within a package changes nothing for its users. */
function hasLeftItsScope({ before, after }: Pair): boolean {
  // What a C# file can see depends on its project file too.
  if (languageOf(before.file.path) === 'csharp') return false;
  if (before.owner !== after.owner)
    return before.revision.head?.definitions.some(({ name }) => name === before.owner) ?? !before.owner;
  if (before.owner) return false;
  const { unit } = scopingOf(before.file.path);
  const isSameModule = moduleOf(before.file.path) === moduleOf(after.file.path);
  return unit === 'namespace'
    ? before.file.namespace !== after.file.namespace
    : unit !== 'program' && !isSameModule && before.revision !== after.revision;
}

/** C declares a function in a header and defines it elsewhere. The header speaks for both. */
function oncePerSymbol(questions: Question[]): Question[] {
  const groups = groupBy(questions, ({ symbol }) => programKey(symbol));
  return [...groups.values()].flatMap(
    (group) => group.find(({ symbol }) => /\.h\w*$/.test(symbol.file.path)) ?? group.slice(0, 1),
  );
}

function widestFirst(questions: Question[]): Question[] {
  const rank = ({ symbol, target }: Question): number =>
    Number(symbol.visibility !== 'public') * 2 + Number(target.owner !== undefined);
  return questions.toSorted((a, b) => rank(a) - rank(b));
}
