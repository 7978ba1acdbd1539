import type { Figures } from './figures.ts';
import { renderPage } from './page.ts';
import { cohortSection, shiftSection } from './sections/cohort.ts';
import { effectsSection } from './sections/effects.ts';
import { ensembleSection } from './sections/ensemble.ts';
import { performanceSection, thresholdSection } from './sections/performance.ts';
import { provenanceSection } from './sections/provenance.ts';
import { subgroupSection } from './sections/subgroups.ts';
import { tripodSection } from './sections/tripod.ts';
import { predicted, verdict } from './sections/verdict.ts';

/** The report of a training run or of a validation, as one self-contained page. */
export function renderReport(figures: Figures): string {
  const isTraining = figures.kind === 'training';
  return renderPage({
    kicker: `strokecast ${isTraining ? 'model' : 'validation'} report · ${figures.name} · version ${figures.version}`,
    title: `Risk of ${predicted(figures.outcome)}`,
    opening: verdict(figures),
    sections: [
      cohortSection(figures),
      ...(isTraining ? [] : [shiftSection(figures)]),
      performanceSection(figures),
      thresholdSection(figures),
      subgroupSection(figures),
      ...(isTraining ? [ensembleSection(figures)] : []),
      effectsSection(figures),
      tripodSection(figures),
      provenanceSection(figures),
    ],
  });
}
