import 'reflect-metadata';
import { readdir, readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { api } from '@onduty/api';
import { LANGUAGES } from '@onduty/i18n';
import { InfrastructureModule } from '@onduty/service';
import { compile } from 'json-schema-to-typescript';
import { format, resolveConfig } from 'prettier';

const SOURCE = new URL('../src/', import.meta.url);
const TYPES_NAME = 'api/routes.ts';
export const TYPES_FILE = fileURLToPath(new URL(TYPES_NAME, SOURCE));

const BANNER = `// Made from the OpenAPI document by \`npm run types -w apps/console\`. Do not edit.

import type { Language } from '@onduty/i18n';`;

/** The types of the routes that the console's source names, such as `'GET /tasks/{id}'`. */
export async function apiTypes() {
  const { paths, components } = await openApiDocument();
  // Without a title, a union is written out wherever it is used.
  for (const [title, schema] of Object.entries(components.schemas)) schema.title = title;
  const routes = (await routesInUse()).map((route) => {
    const [method, path] = route.split(' ');
    const whole = path.startsWith('/v1/') ? path : `/v1/employees/{employee}${path}`;
    const operation = paths[whole]?.[method.toLowerCase()];
    if (!operation) throw new Error(`The console calls "${route}", which the API does not have`);
    return [route, schemaOf(operation)];
  });
  const types = await compile({ ...objectOf(routes), components }, 'Routes', {
    bannerComment: BANNER,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    format: false,
  });
  return format(types, { ...(await resolveConfig(TYPES_FILE)), filepath: TYPES_FILE });
}

/** A preview makes no provider, and so needs no server. */
async function openApiDocument() {
  const options = { preview: true, logger: false, abortOnError: false };
  const root = {
    module: class Root {},
    imports: [InfrastructureModule.forRoot({}), ...api.modules],
  };
  const app = await NestFactory.create(root, new FastifyAdapter(), options);
  const document = SwaggerModule.createDocument(app, new DocumentBuilder().build());
  return JSON.parse(JSON.stringify(document), asJsonSchema);
}

/** OpenAPI 3.0 has `nullable` where JSON Schema has a type of null. Comments would only go stale. */
function asJsonSchema(key, value) {
  if (key === 'description' && typeof value === 'string') return undefined;
  // By name, so that a new language does not make these types stale.
  if (Array.isArray(value?.enum) && value.enum.join() === LANGUAGES.join())
    return { tsType: 'Language' };
  if (value?.nullable !== true) return value;
  return { anyOf: [{ ...value, nullable: undefined }, { type: 'null' }] };
}

async function routesInUse() {
  const names = await readdir(SOURCE, { recursive: true });
  const sources = await Promise.all(
    names
      .filter((name) => /(?<!\.test)\.tsx?$/.test(name) && name !== TYPES_NAME)
      .map((name) => readFile(new URL(name, SOURCE), 'utf8')),
  );
  const named = sources.join('\n').match(/(?<=')(GET|POST|PUT|DELETE) \/[^']+(?=')/g);
  return [...new Set(named)].sort();
}

function schemaOf({ parameters = [], requestBody, responses }) {
  const jsonIn = (part) => part?.content?.['application/json']?.schema;
  const query = parameters.filter((parameter) => parameter.in === 'query');
  const required = query.filter((parameter) => parameter.required).map(({ name }) => name);
  const success = responses[200] ?? responses[201] ?? responses[202];
  const parts = {
    query: query.length > 0 && {
      ...objectOf(query.map(({ name, schema }) => [name, schema])),
      required,
    },
    body: jsonIn(requestBody),
    response: jsonIn(success) ?? { type: 'string' },
  };
  return objectOf(Object.entries(parts).filter(([, schema]) => schema));
}

function objectOf(entries) {
  const properties = Object.fromEntries(entries);
  return { type: 'object', properties, required: Object.keys(properties) };
}
