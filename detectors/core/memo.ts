/** Computes a value on first use. */
export function once<T>(compute: () => T): () => T {
  let box: { value: T } | null = null;
  return () => (box ??= { value: compute() }).value;
}

type Results<K, T> = Pick<Map<K, T>, "get" | "has"> & { set(key: K, value: T): unknown };

function remembering<K, T>(results: Results<K, T>, compute: (key: K) => T): (key: K) => T {
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as T;
    const value = compute(key);
    results.set(key, value);
    return value;
  };
}

/** Computes a value once for each object, and lets it go with the object. */
export function oncePer<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  return remembering(new WeakMap<K, T>(), compute);
}

/** Computes a value once for each key. */
export function oncePerKey<T, K = string>(compute: (key: K) => T): (key: K) => T {
  return remembering(new Map<K, T>(), compute);
}

/** An object whose fields are each computed when first read. */
export function lazyFields<T extends object>(computations: { readonly [Key in keyof T]: () => T[Key] }): T {
  const fields = {};
  for (const [key, compute] of Object.entries(computations)) {
    Object.defineProperty(fields, key, { enumerable: true, get: once(compute as () => unknown) });
  }
  return fields as T;
}
