import { employeeJsonSchema, referenceMarkdown } from '@onduty/config';
import { printableJson } from '../terminal.js';

export function printSchema({ markdown }: { markdown?: boolean }): void {
  console.log(markdown ? referenceMarkdown() : printableJson(employeeJsonSchema()));
}
