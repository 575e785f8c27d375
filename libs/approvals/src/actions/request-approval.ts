import {
  mustGet,
  needsApproval,
  refuse,
  resolveWith,
  typeOf,
  unionOf,
  type ActionDefinition,
  type Approvable,
  type ApprovableDefinition,
  type Proposed,
} from '@onduty/kernel';
import { approversFor } from '@onduty/people';
import { z } from 'zod';
import { messages } from '../messages/index.js';

export interface RequestApproval {
  type: 'REQUEST_APPROVAL';
  action: Approvable;
}

/** Asks for an approval even where none is needed, or where the turn could not act by itself. */
export function requestApprovalOf(
  approvable: ApprovableDefinition<Approvable>[],
): ActionDefinition<RequestApproval> {
  const byType = new Map(approvable.map((one) => [typeOf(one.schema), one]));
  const inner = ({ action }: RequestApproval) => mustGet(byType, action.type, 'approvable action');
  const tools = approvable.flatMap(({ tool }) => (tool?.isRequestable ? tool : []));
  const type = z.literal('REQUEST_APPROVAL');

  return {
    schema: z.object({ type, action: unionOf<Approvable>(approvable.map(({ schema }) => schema)) }),
    intention: (language) => messages[language].intentions.requestApproval(),
    tool: {
      schema: z.object({ type, action: unionOf(tools.map(({ schema }) => schema)) }),
      resolve: (context, { action }: { action: Proposed }) => ({
        type: 'REQUEST_APPROVAL',
        action: resolveWith(tools, context, action),
      }),
    },

    // Any turn may ask. An approval stands in for the person being there, and for no other rule.
    authorize(context, request) {
      const { decision, authority } = context;
      if (decision.origin.kind === 'bot' || authority.parent) return refuse('needs-a-person');
      const attended = { ...context, authority: { ...authority, attended: true } };
      const ruling = inner(request).authorize(attended, request.action);
      return ruling.outcome === 'allowed' ? needsApproval('asked', approversFor(context)) : ruling;
    },

    execute: (context, request) => inner(request).execute(context, request.action),
    subjects: (state, request) => inner(request).subjects?.(state, request.action) ?? [],
    dependsOn: (context, request, refused) =>
      inner(request).dependsOn?.(context, request.action, refused) ?? false,
    followsUp: () => true,
    isAlwaysConfirmed: (context, request) =>
      inner(request).isAlwaysConfirmed?.(context, request.action) ?? false,
    confirmation: (view, request) => inner(request).approval.lines(view, request.action),
    readers: (context, request) => inner(request).readers?.(context, request.action) ?? [],
    words: (state, request) => inner(request).words?.(state, request.action) ?? '',
    label: (context, request) => inner(request).label?.(context, request.action),
  };
}
