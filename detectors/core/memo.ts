/** Computes a value on first use. */
export function once<T>(compute: () => T): () => T {
  let box: { value: T } | null = null;
  return () => (box ??= { value: compute() }).value;
}

/** Computes a value once for each object, and lets it go with the object. */
export function oncePer<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const results = new WeakMap<K, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as T;
  };
}

/** An object whose fields are each computed when first read. */
export function lazyFields<T extends object>(computations: { readonly [Key in keyof T]: () => T[Key] }): T {
  const fields = {};
  for (const [key, compute] of Object.entries(computations)) {
    Object.defineProperty(fields, key, { enumerable: true, get: once(compute as () => unknown) });
  }
  return fields as T;
}

/** Computes a value once for each key. */
export function oncePerKey<T, K = string>(compute: (key: K) => T): (key: K) => T {
  const results = new Map<K, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as T;
  };
}
