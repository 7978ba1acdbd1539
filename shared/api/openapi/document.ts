import packageJson from '../../../package.json' with { type: 'json' };
import type { ModelDescription } from '../description.ts';
import { MAX_LISTED_RUNS } from '../limits.ts';
import { examplePatient, ref, type Schema, schemas } from './schemas.ts';

const json = (schema: Schema): Schema => ({ 'application/json': { schema } });

function parameter(place: 'path' | 'query', name: string, description: string, example?: string): Schema {
  return { name, in: place, required: place === 'path', description, schema: { type: 'string' }, example };
}

/** Any route can meet these before the application is reached. */
const GATEWAY_PROBLEMS = {
  401: 'The caller is not known.',
  403: 'The caller is not allowed.',
  429: 'Too many requests. Send it again after a pause.',
  503: 'Not available for now. Send it again after a pause.',
  504: 'The answer took too long. Send it again after a pause.',
};

function responses(description: string, content: Schema, own: Record<number, string> = {}): Schema {
  const problems = { ...GATEWAY_PROBLEMS, ...own };
  const problem = (cause: string): Schema => ({
    description: cause,
    content: { 'application/problem+json': { schema: ref('Problem') } },
  });
  return {
    200: { description, content },
    ...Object.fromEntries(Object.entries(problems).map(([status, cause]) => [status, problem(cause)])),
    default: problem('Any other fault.'),
  };
}

function paths(model?: ModelDescription): Schema {
  const parameters = [
    parameter('path', 'name', "The model's name.", model?.name ?? 'default'),
    parameter('query', 'version', 'Pins a version that has been served.'),
  ];
  const noModel = { 404: 'Nothing is served under this name or version.' };
  const example = model && { patients: [examplePatient(model.fields)], explain: false };
  return {
    '/v1/models/{name}/predictions': {
      post: {
        operationId: 'predict',
        summary: 'Score patients',
        parameters,
        requestBody: { required: true, content: { 'application/json': { schema: ref('PredictionRequest'), example } } },
        responses: responses('One prediction per patient, in order.', json(ref('Predictions')), {
          ...noModel,
          400: 'The body is not JSON.',
          413: 'The body, the number of patients or the answer is too large.',
          415: 'The body is compressed, but not with gzip.',
          422: 'The body is not a prediction request, or no patient can be scored.',
        }),
      },
    },
    '/v1/models/{name}': {
      get: {
        operationId: 'getModel',
        summary: "Read a model's outcome, fields and figures",
        parameters,
        responses: responses('The model.', json(ref('Model')), noModel),
      },
    },
    '/v1/models/{name}/report': {
      get: {
        operationId: 'getReport',
        summary: "Read a model's report",
        parameters,
        responses: responses('One self-contained page.', { 'text/html': { schema: { type: 'string' } } }, noModel),
      },
    },
    '/v1/runs': {
      get: {
        operationId: 'listRuns',
        summary: 'List recent training runs',
        parameters: [parameter('query', 'model', 'Only the runs of this model.')],
        responses: responses(`At most ${MAX_LISTED_RUNS} runs, newest first.`, json(ref('Runs'))),
      },
    },
    '/v1/runs/{id}': {
      get: {
        operationId: 'getRun',
        summary: "Read a run's state, progress or cause of failure",
        parameters: [parameter('path', 'id', "The run's ID.")],
        responses: responses('The run.', json(ref('Run')), { 404: 'There is no such run.' }),
      },
    },
    '/openapi.json': {
      get: {
        operationId: 'getOpenApi',
        summary: 'Read this document',
        parameters: [parameter('query', 'model', 'The model whose fields it describes.')],
        responses: responses('OpenAPI 3.1.', json({ type: 'object' }), noModel),
      },
    },
    '/health': {
      get: {
        operationId: 'getHealth',
        summary: 'Check that the server is up',
        security: [],
        responses: responses('It is up, whether or not it has a model.', json(ref('Health'))),
      },
    },
  };
}

/** OpenAPI 3.1. With a model, a patient has that model's own fields. */
export function openApiDocument(model?: ModelDescription, securityScheme?: object): Schema {
  const patients = model
    ? `Patients are described for version ${model.version} of the model "${model.name}".`
    : 'No model is served yet, so patients have no fields here.';
  return {
    openapi: '3.1.0',
    info: {
      title: 'strokecast',
      version: packageJson.version,
      description: `A research tool, not a medical device. ${patients}`,
    },
    // Relative to this document, so that it holds under an API Gateway stage too.
    servers: [{ url: '.' }],
    paths: paths(model),
    security: securityScheme && [{ caller: [] }],
    components: {
      schemas: schemas(model?.fields ?? []),
      securitySchemes: securityScheme && { caller: securityScheme },
    },
  };
}
