import { Get, Param, Post } from '@nestjs/common';
import { ForOverseers } from '@onduty/intake';
import type { Caller } from '@onduty/people';
import { z } from 'zod';
import { Context, type RequestContext } from '../context.js';
import { Incident, IncidentsController } from '../controllers/incidents.controller.js';
import { Answers, EmployeeController } from '../routes.js';
import { administers } from './passes.js';

/** The same as `/incidents`, with those of the installation for whoever signed in by the link. */
@EmployeeController('console/incidents')
export class ConsoleIncidentsController {
  constructor(private readonly incidents: IncidentsController) {}

  @Get()
  @Answers('Open incidents and the latest closed ones, oldest first', z.array(Incident))
  @ForOverseers()
  async list(@Context() { employee, caller }: RequestContext) {
    return (await this.incidents.list({ employee, caller: widest(caller) })).items;
  }

  @Post(':id/acknowledge')
  @Answers("Stop an incident's repeats and remedies", Incident)
  @ForOverseers()
  async acknowledge(@Context() { employee, caller }: RequestContext, @Param('id') id: string) {
    // The record names the manager for whatever they may acknowledge as themselves.
    const { items } = await this.incidents.list({ employee, caller });
    const isTheirs = items.some((incident) => incident.id === id);
    const acting = isTheirs ? caller : widest(caller);
    return this.incidents.acknowledge({ employee, caller: acting }, id);
  }
}

function widest(caller: Caller): Caller {
  return administers(caller) ? { kind: 'operator' } : caller;
}
