/** Pooled cross-validation intervals are too narrow for 0.5 to be the bound of chance. */
export const LEAST_AUC = 0.55;

/** Where the calibration slope and observed/expected are near enough to 1. */
export const CALIBRATED = { low: 0.8, high: 1.25 };
