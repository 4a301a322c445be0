/** Some items in a line. How many more there are is not said, since that changes when nothing else does. */
export function listed(items: readonly string[], show: (item: string) => string, most = 6): string {
  return items.slice(0, most).map(show).join(", ") + (items.length > most ? " and more" : "");
}
