import { Get, Injectable, type INestApplication } from '@nestjs/common';
import {
  ApiExcludeController,
  DocumentBuilder,
  SwaggerModule,
  type OpenAPIObject,
} from '@nestjs/swagger';
import { ActionSchema, ApprovableSchema } from '@onduty/employee';
import { Origin, Policy, PolicyChange, RoutineSpec, Spend } from '@onduty/kernel';
import { Conclusion } from '@onduty/tasks';
import { Recurrence } from '@onduty/time';
import { z } from 'zod';
import { V1Controller } from './routes.js';

/**
 * Each stands once in the document, as a component. None may be part of a request's body, whose
 * looser form would take the same name, or of a model's tool, which must have no `$ref`.
 */
const COMPONENTS = {
  Action: ActionSchema,
  ApprovableAction: ApprovableSchema,
  Conclusion,
  Origin,
  Policy,
  PolicyChange,
  Recurrence,
  RoutineSpec,
  Spend,
};
for (const [name, schema] of Object.entries(COMPONENTS)) z.globalRegistry.add(schema, { id: name });

/** Describes the routes from the schemas that check them. Made on first use, to start sooner. */
@Injectable()
export class OpenApi {
  private app: INestApplication | undefined;
  private made: OpenAPIObject | undefined;

  describe(app: INestApplication): void {
    this.app = app;
  }

  get document(): OpenAPIObject {
    if (!this.app) throw new Error('there is no application to describe');
    const about = new DocumentBuilder().setTitle('Onduty').setVersion('1');
    about.addBearerAuth({
      type: 'http',
      scheme: 'bearer',
      bearerFormat: "The admin token, or a person's",
    });
    this.made ??= SwaggerModule.createDocument(this.app, about.build());
    return this.made;
  }
}

/** Swagger's own route would go around the guard. */
@ApiExcludeController()
@V1Controller('openapi.json')
export class OpenApiController {
  constructor(private readonly openApi: OpenApi) {}

  @Get()
  document(): OpenAPIObject {
    return this.openApi.document;
  }
}
