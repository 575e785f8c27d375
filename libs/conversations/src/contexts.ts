import type { Employee, Received, Turn } from '@onduty/kernel';

export interface MessageContext {
  state: Employee;
  turn: Turn;
  text: string;
  sentAt: number;
  now: number;
  newId: () => string;
}

export interface CommandContext {
  state: Employee;
  message: Received;
  turn: Turn;
  now: number;
  newId: () => string;
}
