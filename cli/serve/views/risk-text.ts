import { decimals, type Format } from '../../../shared/text/figures.ts';

const MAX_DECIMALS = 14;

/** No model is sure enough for a risk to read as 0% or 100%. */
export function riskFormat(digits = 1): Format {
  const step = 10 ** -digits;
  const format = decimals(digits);
  return (risk) => {
    if (100 * risk < step) return `<${format(step)}%`;
    return 100 * risk > 100 - step ? `>${format(100 - step)}%` : `${format(100 * risk)}%`;
  };
}

/** With as many decimals as it takes for the threshold to be a figure, and for a risk below it to read as below it. */
export function formatBeside(risk: number, threshold: number): Format {
  for (let digits = 1; digits < MAX_DECIMALS; digits++) {
    const format = riskFormat(digits);
    const isFigure = /^\d/.test(format(threshold));
    if (isFigure && (risk >= threshold || format(risk) !== format(threshold))) return format;
  }
  return riskFormat(MAX_DECIMALS);
}
