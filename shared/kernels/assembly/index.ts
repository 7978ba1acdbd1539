export { binFeature } from './binning';
export { boostOnce, startBooster } from './booster';
export { addColumns, differentiate, dot, exponentiate, multiply, selectNearest } from './dense';
export { drawRows, growTree, startForest, weighRows } from './forest';
export { allocate, allocateZeros, releaseTo, stackTop } from './memory';
export { reserveNodes, setTable } from './tree';
