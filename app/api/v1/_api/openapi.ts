import { z } from 'zod';
import { rolesWith } from '@/lib/auth/permissions';
import { version } from '@/package.json';
import type { Endpoint } from './endpoint';

type Json = Record<string, unknown>;

const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string(),
  errors: z
    .array(z.object({ field: z.string(), detail: z.string() }))
    .optional()
    .describe('What is wrong with each field'),
});

function schemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return json;
}

function operation({ route, summary, permission, query, body, answer, status }: Omit<Endpoint, 'handle'>): Json {
  const { properties = {}, required = [] } = query ? schemaOf(query, 'input') : {};
  const content =
    typeof answer === 'string' ? { [answer]: {} } : { 'application/json': { schema: schemaOf(answer, 'output') } };
  return {
    operationId: route.toLowerCase().replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    ...(permission === 'public' ? { security: [] } : { 'x-roles': rolesWith(permission) }),
    parameters: [
      ...Array.from(route.matchAll(/\{(\w+)\}/g), ([, name]) => ({
        name,
        in: 'path',
        required: true,
        schema: { type: 'string' },
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody: body && { required: true, content: { 'application/json': { schema: schemaOf(body, 'input') } } },
    responses: {
      [status ?? 200]: { description: 'Success', content },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

export function openApiDocument(endpoints: Omit<Endpoint, 'handle'>[]): Json {
  const paths: Record<string, Json> = {
    '/api/health': {
      get: { operationId: 'getHealth', summary: 'Ready?', security: [], responses: { 200: { description: 'Ready' } } },
    },
  };
  for (const one of endpoints) {
    const [method = '', path] = one.route.split(' ');
    paths[`/api/v1${path}`] = { ...paths[`/api/v1${path}`], [method.toLowerCase()]: operation(one) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Nachweis', version },
    security: [{ key: [] }],
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: {
        Problem: {
          description: 'RFC 9457 problem details',
          content: { 'application/problem+json': { schema: schemaOf(problemSchema, 'output') } },
        },
      },
    },
  };
}
