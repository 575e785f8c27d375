import { CLERKS } from '../installation/employees.js';
import { clientOf } from './client.js';

/** Work that only reads, which needs no approval and may be tried again. */
export function createTasks(installation) {
  const api = clientOf(installation, 'api');
  const asked = [];

  return {
    async ask() {
      const goal = `report-${asked.length}`;
      const employee = CLERKS[asked.length % CLERKS.length];
      asked.push({ goal, employee });
      const body = { task_id: goal, user_goal: goal, assigned_to: 'analyst' };
      await api.insist('POST', `/v1/employees/${employee}/tasks`, { body });
    },
    /** What was asked for, with each task's status now. */
    async record() {
      for (const task of asked.filter(({ status }) => status !== 'completed')) {
        const answer = await api.ask('GET', `/v1/employees/${task.employee}/tasks/${task.goal}`);
        if (answer?.status === 200) task.status = answer.body.status;
      }
      return asked;
    },
  };
}
