export type { StrokecastProps } from './options.ts';
export { Strokecast } from './strokecast.ts';
