export { binFeature } from './binning';
export { blendRows, restoreSteps } from './blend';
export { boostOnce, startBooster } from './booster';
export { addColumns, differentiate, dot, exponentiate, multiply, selectNearest, square } from './dense';
export { drawRows, growTree, setBag, startForest } from './forest';
export { startHistograms } from './histograms';
export { allocate, allocateZeros, releaseTo, stackTop } from './memory';
export { screenFeatures } from './screen';
export { reserveNodes, setTable } from './tree';
