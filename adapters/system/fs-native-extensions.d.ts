// Pinned to 1.5.1, which ships no types: 1.6 crashes Node 20.
declare module 'fs-native-extensions' {
  export function tryLock(fd: number, options: { shared: boolean }): boolean;
}
