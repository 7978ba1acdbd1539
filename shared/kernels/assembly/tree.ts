// What forests and boosters share: the binned table, and the tree that is being grown.
import { allocate } from './memory';

export let rowCount: u32 = 0;
export let featureCount: u32 = 0;
export let outcome: usize = 0;
let bins: usize = 0;
let binCounts: usize = 0;
let binBounds: usize = 0;

export function setTable(rows: u32, features: u32, binData: usize, counts: usize, bounds: usize, events: usize): void {
  rowCount = rows;
  featureCount = features;
  bins = binData;
  binCounts = counts;
  binBounds = bounds;
  outcome = events;
}

export function binsOf(feature: u32): usize {
  return bins + feature * rowCount;
}

export function binCountOf(feature: u32): u32 {
  return load<u32>(binCounts + feature * 4);
}

// A node is four words: feature (-1 for a leaf), threshold or leaf value, left child, and the last bin that goes left.
// The right child follows the left.
let nodes: usize = 0;
export let nodeCount: u32 = 0;

export function reserveNodes(capacity: u32): usize {
  nodes = allocate(capacity * 16);
  return nodes;
}

export function startTree(): void {
  nodeCount = 1;
}

export function setLeaf(node: u32, value: f32): void {
  const at = nodes + node * 16;
  store<i32>(at, -1);
  store<f32>(at, value, 4);
  store<u32>(at, node, 8);
}

/** Splits midway between two bins, and returns the left child. */
export function setSplit(node: u32, feature: u32, leftBin: u32, rightBin: u32): u32 {
  const highestLeft = load<f32>(binBounds + feature * 2048 + leftBin * 8, 4);
  const lowestRight = load<f32>(binBounds + feature * 2048 + rightBin * 8);
  const middle = highestLeft * 0.5 + lowestRight * 0.5;
  const at = nodes + node * 16;
  store<u32>(at, feature);
  store<f32>(at, middle < lowestRight ? middle : highestLeft, 4);
  store<u32>(at, nodeCount, 8);
  store<u32>(at, (leftBin + rightBin) >> 1, 12);
  nodeCount += 2;
  return nodeCount - 2;
}

/**
 * Moves a node's items, which are rows or have the row in their top 24 bits, to the same span of the other buffer. Each
 * is written to both ends, and only one end moves on. Returns the bytes on the left.
 */
export function partition<Item extends number>(
  start: usize,
  end: usize,
  other: usize,
  column: usize,
  leftBin: i32,
): u32 {
  const firstRight = leftBin + 1;
  let low = other;
  for (let gap = end - start; gap;) {
    const item = load<Item>(end - gap);
    const row = sizeof<Item>() === 8 ? <u32>(<u64>item >> 40) : <u32>item;
    gap -= sizeof<Item>();
    store<Item>(low, item);
    store<Item>(low + gap, item);
    low += ((<i32>load<u8>(column + row) - firstRight) >> 31) & sizeof<Item>();
  }
  return <u32>(low - other);
}

function stepDown(table: usize, rows: u32, root: usize, at: usize, row: u32): usize {
  const feature = load<i32>(at);
  const goesRight = u32(<u32>load<u8>(table + max(feature, 0) * rows + row) > load<u32>(at, 12)) & u32(feature >= 0);
  return root + (load<u32>(at, 8) + goesRight) * 16;
}

/**
 * Adds the tree's value to `totals` for rows that it did not learn from.
 * All rows go down one level at a time, without branches, and leave the list when they reach a leaf.
 */
export function addTreeValues(rowList: usize, count: u32, totals: usize): void {
  const table = bins;
  const rows = rowCount;
  const root = nodes;
  // Each entry is a row and its node's address.
  for (let index: u32 = 0; index < count; index++) store<u32>(rowList + index * 8, root, 4);
  for (let end = rowList + count * 8; end > rowList;) {
    let kept = rowList;
    for (let entry = rowList; entry < end; entry += 8) {
      const row = load<u32>(entry);
      let at = inline.always(stepDown(table, rows, root, load<u32>(entry, 4), row));
      at = inline.always(stepDown(table, rows, root, at, row));
      at = inline.always(stepDown(table, rows, root, at, row));
      const isLeaf = load<i32>(at) >> 31;
      store<f32>(totals + row * 4, load<f32>(totals + row * 4) + reinterpret<f32>(load<i32>(at, 4) & isLeaf));
      store<u32>(kept, row);
      store<u32>(kept, at, 4);
      kept += 8 & ~isLeaf;
    }
    end = kept;
  }
}
