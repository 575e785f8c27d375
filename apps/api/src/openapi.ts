import { Get, Injectable, type INestApplication } from '@nestjs/common';
import {
  ApiExcludeController,
  DocumentBuilder,
  SwaggerModule,
  type OpenAPIObject,
} from '@nestjs/swagger';
import { V1Controller } from './routes.js';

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
