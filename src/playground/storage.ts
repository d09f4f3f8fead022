/** Variables and history hold learners' keys, so they last only as long as the tab and its sign-in. */
export const tabStorage = {
  getItem: (key: string) => sessionStorage.getItem(key),
  setItem: (key: string, value: string) => sessionStorage.setItem(key, value),
  removeItem: (key: string) => sessionStorage.removeItem(key),
  get length() {
    return ownKeys().length;
  },
  /** Leaves the token, which is kept beside them. */
  clear() {
    for (const key of ownKeys()) sessionStorage.removeItem(key);
  },
};

function ownKeys(): string[] {
  return Object.keys(sessionStorage).filter((key) => key.startsWith('graphiql:'));
}
