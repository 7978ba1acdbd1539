import type { Figures } from './figures.ts';
import { renderPage } from './page.ts';
import { baselineSection } from './sections/baseline.ts';
import { cohortSection } from './sections/cohort.ts';
import { effectsSection } from './sections/effects.ts';
import { ensembleSection } from './sections/ensemble.ts';
import { equationSection } from './sections/equation.ts';
import { followUpSection } from './sections/follow-up.ts';
import { performanceSection } from './sections/performance.ts';
import { provenanceSection } from './sections/provenance.ts';
import { shiftSection } from './sections/shift.ts';
import { siteSection, temporalSection } from './sections/sites.ts';
import { subgroupSection } from './sections/subgroups.ts';
import { thresholdSection } from './sections/thresholds.ts';
import { tripodSection } from './tripod/section.ts';
import { opening } from './verdict/opening.ts';
import { predicted } from './wording.ts';

/** The report of a training run, a validation or a recalibration, as one self-contained page. */
export function renderReport(figures: Figures): string {
  const { kind, name, version, outcome } = figures;
  const sections = [
    cohortSection(figures),
    followUpSection(figures),
    figures.kind === 'validation' ? shiftSection(figures) : undefined,
    performanceSection(figures),
    thresholdSection(figures),
    baselineSection(figures),
    siteSection(figures),
    temporalSection(figures),
    subgroupSection(figures),
    figures.kind === 'training' ? ensembleSection(figures) : undefined,
    equationSection(figures),
    effectsSection(figures),
    tripodSection(figures),
    provenanceSection(figures),
  ];
  return renderPage({
    kicker: `strokecast ${kind === 'training' ? 'model' : kind} report · ${name} · version ${version}`,
    title: `Risk of ${predicted(outcome)}`,
    opening: opening(figures),
    sections: sections.filter((section) => section !== undefined),
  });
}
