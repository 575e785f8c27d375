import { Injectable } from '@nestjs/common';
import { Subject } from 'rxjs';

/**
 * Why an employee's folder could not be applied, as `onduty start` finds when it follows the folders.
 * It is not logged: it is true of a folder and not of the employee, and every start finds it again.
 */
@Injectable()
export class FolderErrors {
  /** The employees whose error has come, gone or changed. */
  readonly changes = new Subject<string>();
  private readonly errors = new Map<string, string | undefined>();

  of(employee: string): string | undefined {
    return this.errors.get(employee);
  }

  set(employee: string, error: string | undefined): void {
    if (error === this.of(employee)) return;
    this.errors.set(employee, error);
    this.changes.next(employee);
  }
}
