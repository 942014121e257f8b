/** Keys that only the operator may set. */
export const githubSettings = {};
