import { runHere } from '../../shared/studies/tasks.ts';
import { serveJobs } from '../runner/jobs.ts';

export default serveJobs(runHere);
