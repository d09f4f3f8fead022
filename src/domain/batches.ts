/** Consecutive runs of `items`, each weighing about `limit`, and at least one item. */
export function* inBatches<Item>(
  items: Iterable<Item>,
  limit: number,
  weigh: (item: Item) => number = () => 1,
): Iterable<Item[]> {
  let [batch, weight]: [Item[], number] = [[], 0];
  for (const item of items) {
    batch.push(item);
    if ((weight += weigh(item)) < limit) continue;
    yield batch;
    [batch, weight] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
