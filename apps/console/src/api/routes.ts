// Made from the OpenAPI document by `npm run types -w apps/console`. Do not edit.

import type { Language } from '@onduty/i18n';

export type Origin =
  | {
      kind: 'person';
      person: string;
    }
  | {
      kind: 'bot';
    }
  | {
      kind: 'timer';
    }
  | {
      kind: 'operator';
    }
  | {
      kind: 'outside';
    }
  | {
      kind: 'watchdog';
    }
  | {
      kind: 'routine';
      routine: string;
      runId?: string;
      owner?: string;
    }
  | {
      kind: 'delegation';
      employee: string;
      person: string;
      level: 'L0' | 'L1' | 'L2' | 'L3';
      writes: boolean;
      depth: number;
    };
export type Action =
  | {
      type: 'SEND_MESSAGE';
      content: string;
      to?:
        | string
        | {
            channel: string;
            conversation: string;
            chat?: string;
            thread?: string;
            group: boolean;
          };
      signed?: true;
      model?: {
        promises: boolean;
        claimsDone: boolean;
        cites?: string;
        hasEvidence?: true;
      };
      outsideText?: true;
    }
  | {
      type: 'CREATE_COMMITMENT';
      commitmentId: string;
      description: string;
      dueAt: string;
      recurrence?: Recurrence;
      chase?: {
        everyMs?: number;
      };
      sourceEventId: string;
      colleague?: string;
      condition?:
        | {
            kind: 'unanswered';
          }
        | {
            kind: 'stated';
            words: string;
          };
      everyone?: true;
      destination?: string;
      promise?: true;
      outsideText?: true;
    }
  | {
      taskId: string;
      title: string;
      goal?: string;
      operations?: string[];
      level?: 'L0' | 'L1' | 'L2' | 'L3';
      rollback?: string;
      definitionOfDone?: string;
      replaces?: string;
      type: 'CREATE_TASK';
      taskType?: 'Q' | 'A' | 'P' | 'S';
      executor?: string;
      /**
       * @maxItems 12
       */
      subtasks?: {
        taskId: string;
        title: string;
        goal?: string;
        operations?: string[];
        level?: 'L0' | 'L1' | 'L2' | 'L3';
        rollback?: string;
        definitionOfDone?: string;
        replaces?: string;
        executor: string;
        dependsOn: string[];
      }[];
      briefing?: {
        constraints: string[];
        attachments: string[];
        files?: {
          kind: 'image' | 'file' | 'audio' | 'video' | 'other';
          name: string;
          ref?: string;
          mediaType?: string;
          size?: number;
          transcript?: string;
          blob?: string;
          employee: string;
          channel: string;
        }[];
        memoryIds: string[];
        approvalContext?: string;
      };
      continues?: string;
      replyTo?: {
        channel: string;
        conversation: string;
        chat?: string;
        thread?: string;
        group: boolean;
      };
      reportTo?: string[];
      partOf?: string;
      viaToken?: true;
      outsideText?: true;
    }
  | {
      type: 'REMEMBER';
      memoryId: string;
      kind: 'preference' | 'fact' | 'pointer' | 'told' | 'conclusion';
      text: string;
      replaces?: string;
      sourceEventId: string;
      outsideText?: true;
    }
  | {
      type: 'FORGET';
      memoryId: string;
    }
  | {
      type: 'CREATE_ROUTINE';
      routine: string;
      spec: RoutineSpec;
    }
  | {
      type: 'CHANGE_ROUTINE';
      routine: string;
      change:
        | {
            kind: 'pause' | 'resume' | 'delete';
          }
        | {
            kind: 'run';
            runId: string;
            dry: boolean;
          }
        | {
            kind: 'resume_run';
            runId: string;
          }
        | {
            kind: 'prefer';
            preferences: {
              focus?: string;
              leaveOut?: string[];
              length?: number;
              whenQuiet?: 'silent' | 'say';
              until?: string;
            };
          }
        | {
            kind: 'move';
            schedule:
              | {
                  kind: 'interval';
                  everyMs: number;
                  start: string;
                  until?: string;
                  skipped?: {
                    from: string;
                    to: string;
                  }[];
                  added?: string[];
                }
              | {
                  kind: 'calendar';
                  zone: string;
                  pinned?: boolean;
                  trips?: {
                    zone: string;
                    from?: string;
                    to?: string;
                  }[];
                  unit: 'day' | 'week' | 'month' | 'year';
                  every: number;
                  /**
                   * @minItems 1
                   */
                  times: string[];
                  weekdays?: number[];
                  monthDays?: number[];
                  weekOfMonth?: number;
                  months?: number[];
                  workdays?: boolean;
                  nthWorkday?: number;
                  dates?: {
                    month: number;
                    day: number;
                  }[];
                  lunar?: boolean;
                  solarTerm?: number;
                  offset?: {
                    months: number;
                    days: number;
                    workdays: number;
                  };
                  except?: {
                    from: string;
                    to: string;
                  }[];
                  start: string;
                  until?: string;
                  skipped?: {
                    from: string;
                    to: string;
                  }[];
                  added?: string[];
                }
              | {
                  kind: 'cron';
                  expression: string;
                  zone: string;
                  workdays?: boolean;
                };
          }
        | {
            kind: 'note';
            source: string;
            text: string;
          };
    }
  | {
      type: 'SAVE_SKILL';
      skillId: string;
      name: string;
      description: string;
      instructions: string;
      keywords: string[];
      replaces?: string;
    }
  | {
      type: 'REMOVE_SKILL';
      name: string;
      skillId?: string;
    }
  | {
      type: 'PERMIT_PROGRAM';
      from: string;
      text: string;
    }
  | {
      type: 'NOTIFY';
      to: string;
      text: string;
      key?: string;
      sendAt?: string;
      from?: string;
      rationed?: true;
    }
  | {
      type: 'CANCEL_NOTIFICATION';
      key: string;
    }
  | {
      type: 'SETTLE_MESSAGE';
      messageId: string;
      resend: boolean;
    }
  | {
      type: 'UPDATE_COMMITMENT';
      commitmentId: string;
      change?:
        | {
            kind: 'move';
            dueAt: string;
            recurrence?: Recurrence;
            chase?: {
              everyMs?: number;
            };
          }
        | {
            kind: 'snooze';
            until: string;
            chase?: {
              everyMs?: number;
            };
          }
        | {
            kind: 'chase';
            chase: {
              everyMs?: number;
            };
          }
        | {
            kind: 'acknowledge';
          }
        | {
            kind: 'cancel';
          }
        | {
            kind: 'answer';
            words: string;
          };
      description?: string;
      outsideText?: true;
      exceptions?: {
        from: string;
        to: string;
        movedTo?: string;
      }[];
    }
  | {
      type: 'FOLLOW_UP';
      timerId: string;
      reword?: string;
      drop?: true;
      holds?: true;
      outsideText?: true;
    }
  | {
      type: 'UNDO';
      changeId?: string;
    }
  | {
      type: 'SET_ZONE';
      person: string;
      whereabouts: {
        usual: string;
        home?: string;
        trips: {
          zone: string;
          from?: string;
          to?: string;
        }[];
      };
    }
  | {
      type: 'UPDATE_TASK';
      taskId: string;
      change:
        | {
            kind: 'cancel';
            reason?: string;
          }
        | {
            kind: 'status';
          }
        | {
            kind: 'steer';
            words: string;
          }
        | {
            kind: 'answer';
            words: string;
          }
        | {
            kind: 'retry';
          }
        | {
            kind: 'confirm';
          }
        | {
            kind: 'nudge';
            words: string;
          }
        | {
            kind: 'escalate';
            words: string;
          };
    }
  | {
      type: 'REVIEW_TASK';
      taskId: string;
      reviewId: string;
      seen: string[];
      stop: string[];
      question?: string;
      answer?: string;
      lessons?: string[];
    }
  | {
      type: 'COLLECT_ANSWERS';
      commitmentId: string;
      question: string;
      from?: string[];
      dueAt: string;
      recurrence?: Recurrence;
      sourceEventId: string;
      outsideText?: true;
    }
  | {
      type: 'START_COLLECTION';
    }
  | {
      type: 'END_WATCH';
      text: string;
    }
  | {
      type: 'POST_BRIEF';
      text: string;
    }
  | {
      type: 'RECALL_BRIEF';
    }
  | {
      type: 'TELL_KEEPER';
      text: string;
    }
  | {
      type: 'TELL_ASKER';
      text: string;
    }
  | {
      type: 'OFFER_PAIRING';
      person: string;
      digest: string;
    }
  | {
      type: 'PAIR';
      digest: string;
      channel: string;
      userId: string;
    }
  | {
      type: 'ANSWER_STRANGER';
      stranger: string;
      admit: boolean;
    }
  | {
      type: 'ADD_MEMBER';
      user: string;
      name: string;
    }
  | {
      type: 'REMOVE_MEMBER';
      person: string;
    }
  | {
      type: 'ISSUE_TOKEN';
      tokenId: string;
      person: string;
      scope: 'read' | 'act' | 'agent';
      digest: string;
      link?: {
        id: string;
        expiresAt: string;
      };
    }
  | {
      type: 'REVOKE_TOKEN';
      tokenId: string;
    }
  | {
      type: 'ASK_PERSON';
      questionId: string;
      kind: 'question' | 'permission';
      from: string;
      text: string;
      key?: string;
    }
  | {
      type: 'ANSWER_QUESTION';
      questionId: string;
      words?: string;
      rejects?: true;
    }
  | {
      type: 'CLOSE_QUESTION';
      questionId: string;
    }
  | {
      type: 'SET_PAUSED';
      paused: boolean;
    }
  | {
      type: 'CHANGE_POLICY';
      policy: Policy;
      basedOn: number;
    }
  | {
      type: 'APPOINT_MANAGER';
      person: string;
      reason: string;
      formerLeaves: boolean;
    }
  | {
      type: 'SHOW_AGENDA';
      from: string;
      to: string;
      listed: string[];
    }
  | {
      type: 'SETTLE_APPROVAL';
      approvalId: string;
      answer: 'approved' | 'rejected' | 'returned';
      comment?: string;
      forTask?: true;
    }
  | {
      type: 'REQUEST_APPROVAL';
      action:
        | {
            type: 'SEND_MESSAGE';
            content: string;
            to?:
              | string
              | {
                  channel: string;
                  conversation: string;
                  chat?: string;
                  thread?: string;
                  group: boolean;
                };
            signed?: true;
            model?: {
              promises: boolean;
              claimsDone: boolean;
              cites?: string;
              hasEvidence?: true;
            };
            outsideText?: true;
          }
        | {
            type: 'CREATE_COMMITMENT';
            commitmentId: string;
            description: string;
            dueAt: string;
            recurrence?: Recurrence;
            chase?: {
              everyMs?: number;
            };
            sourceEventId: string;
            colleague?: string;
            condition?:
              | {
                  kind: 'unanswered';
                }
              | {
                  kind: 'stated';
                  words: string;
                };
            everyone?: true;
            destination?: string;
            promise?: true;
            outsideText?: true;
          }
        | {
            taskId: string;
            title: string;
            goal?: string;
            operations?: string[];
            level?: 'L0' | 'L1' | 'L2' | 'L3';
            rollback?: string;
            definitionOfDone?: string;
            replaces?: string;
            type: 'CREATE_TASK';
            taskType?: 'Q' | 'A' | 'P' | 'S';
            executor?: string;
            /**
             * @maxItems 12
             */
            subtasks?: {
              taskId: string;
              title: string;
              goal?: string;
              operations?: string[];
              level?: 'L0' | 'L1' | 'L2' | 'L3';
              rollback?: string;
              definitionOfDone?: string;
              replaces?: string;
              executor: string;
              dependsOn: string[];
            }[];
            briefing?: {
              constraints: string[];
              attachments: string[];
              files?: {
                kind: 'image' | 'file' | 'audio' | 'video' | 'other';
                name: string;
                ref?: string;
                mediaType?: string;
                size?: number;
                transcript?: string;
                blob?: string;
                employee: string;
                channel: string;
              }[];
              memoryIds: string[];
              approvalContext?: string;
            };
            continues?: string;
            replyTo?: {
              channel: string;
              conversation: string;
              chat?: string;
              thread?: string;
              group: boolean;
            };
            reportTo?: string[];
            partOf?: string;
            viaToken?: true;
            outsideText?: true;
          }
        | {
            type: 'REMEMBER';
            memoryId: string;
            kind: 'preference' | 'fact' | 'pointer' | 'told' | 'conclusion';
            text: string;
            replaces?: string;
            sourceEventId: string;
            outsideText?: true;
          }
        | {
            type: 'FORGET';
            memoryId: string;
          }
        | {
            type: 'CREATE_ROUTINE';
            routine: string;
            spec: RoutineSpec;
          }
        | {
            type: 'CHANGE_ROUTINE';
            routine: string;
            change:
              | {
                  kind: 'pause' | 'resume' | 'delete';
                }
              | {
                  kind: 'run';
                  runId: string;
                  dry: boolean;
                }
              | {
                  kind: 'resume_run';
                  runId: string;
                }
              | {
                  kind: 'prefer';
                  preferences: {
                    focus?: string;
                    leaveOut?: string[];
                    length?: number;
                    whenQuiet?: 'silent' | 'say';
                    until?: string;
                  };
                }
              | {
                  kind: 'move';
                  schedule:
                    | {
                        kind: 'interval';
                        everyMs: number;
                        start: string;
                        until?: string;
                        skipped?: {
                          from: string;
                          to: string;
                        }[];
                        added?: string[];
                      }
                    | {
                        kind: 'calendar';
                        zone: string;
                        pinned?: boolean;
                        trips?: {
                          zone: string;
                          from?: string;
                          to?: string;
                        }[];
                        unit: 'day' | 'week' | 'month' | 'year';
                        every: number;
                        /**
                         * @minItems 1
                         */
                        times: string[];
                        weekdays?: number[];
                        monthDays?: number[];
                        weekOfMonth?: number;
                        months?: number[];
                        workdays?: boolean;
                        nthWorkday?: number;
                        dates?: {
                          month: number;
                          day: number;
                        }[];
                        lunar?: boolean;
                        solarTerm?: number;
                        offset?: {
                          months: number;
                          days: number;
                          workdays: number;
                        };
                        except?: {
                          from: string;
                          to: string;
                        }[];
                        start: string;
                        until?: string;
                        skipped?: {
                          from: string;
                          to: string;
                        }[];
                        added?: string[];
                      }
                    | {
                        kind: 'cron';
                        expression: string;
                        zone: string;
                        workdays?: boolean;
                      };
                }
              | {
                  kind: 'note';
                  source: string;
                  text: string;
                };
          }
        | {
            type: 'SAVE_SKILL';
            skillId: string;
            name: string;
            description: string;
            instructions: string;
            keywords: string[];
            replaces?: string;
          }
        | {
            type: 'REMOVE_SKILL';
            name: string;
            skillId?: string;
          }
        | {
            type: 'PERMIT_PROGRAM';
            from: string;
            text: string;
          };
    };
export type Recurrence =
  | {
      kind: 'interval';
      everyMs: number;
      start: string;
      until?: string;
      skipped?: {
        from: string;
        to: string;
      }[];
      added?: string[];
    }
  | {
      kind: 'calendar';
      zone: string;
      pinned?: boolean;
      trips?: {
        zone: string;
        from?: string;
        to?: string;
      }[];
      unit: 'day' | 'week' | 'month' | 'year';
      every: number;
      /**
       * @minItems 1
       */
      times: string[];
      weekdays?: number[];
      monthDays?: number[];
      weekOfMonth?: number;
      months?: number[];
      workdays?: boolean;
      nthWorkday?: number;
      dates?: {
        month: number;
        day: number;
      }[];
      lunar?: boolean;
      solarTerm?: number;
      offset?: {
        months: number;
        days: number;
        workdays: number;
      };
      except?: {
        from: string;
        to: string;
      }[];
      start: string;
      until?: string;
      skipped?: {
        from: string;
        to: string;
      }[];
      added?: string[];
    };
export type RoutineSpec =
  | {
      kind: 'brief';
      title?: string;
      to?: string;
      preferences: {
        focus?: string;
        leaveOut?: string[];
        length?: number;
        whenQuiet?: 'silent' | 'say';
        until?: string;
      };
      unreadable?: string;
      schedule:
        | {
            kind: 'interval';
            everyMs: number;
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'calendar';
            zone: string;
            pinned?: boolean;
            trips?: {
              zone: string;
              from?: string;
              to?: string;
            }[];
            unit: 'day' | 'week' | 'month' | 'year';
            every: number;
            /**
             * @minItems 1
             */
            times: string[];
            weekdays?: number[];
            monthDays?: number[];
            weekOfMonth?: number;
            months?: number[];
            workdays?: boolean;
            nthWorkday?: number;
            dates?: {
              month: number;
              day: number;
            }[];
            lunar?: boolean;
            solarTerm?: number;
            offset?: {
              months: number;
              days: number;
              workdays: number;
            };
            except?: {
              from: string;
              to: string;
            }[];
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'cron';
            expression: string;
            zone: string;
            workdays?: boolean;
          };
      timeLimitMs: number;
      catchUpMs: number;
      budget: {
        tokens?: number;
        money?: number;
      };
      sources: {
        [k: string]:
          | {
              kind: 'github';
              repo: string;
              /**
               * @minItems 1
               */
              include: ('issues' | 'pulls' | 'reviews' | 'runs')[];
              reviewer?: string;
              token?: string;
              apiUrl?: string;
            }
          | {
              kind: 'slack';
              channel: string;
            }
          | {
              kind: 'feed';
              url: string;
              headers?: {
                [k: string]: string;
              };
            }
          | {
              kind: 'page';
              url: string;
              headers?: {
                [k: string]: string;
              };
              select?: string;
            }
          | {
              kind: 'json';
              url: string;
              headers?: {
                [k: string]: string;
              };
              items?: {
                path?: string;
                id?: string;
                title?: string;
                url?: string;
                at?: string;
                detail?: string;
              };
              figures?: {
                [k: string]: string;
              };
            }
          | {
              kind: 'command';
              /**
               * @minItems 1
               */
              command: string[];
              env?: {
                [k: string]: string;
              };
              pool?: string;
              sandbox?:
                | false
                | {
                    writes?: string[];
                    hosts?: string[];
                    credentials?: {
                      [k: string]: string[];
                    };
                  };
            }
          | {
              kind: 'mcp';
              server:
                | {
                    /**
                     * @minItems 1
                     */
                    command: string[];
                    env: {
                      [k: string]: string;
                    };
                  }
                | {
                    url: string;
                    headers: {
                      [k: string]: string;
                    };
                  };
              tool: string;
              arguments?: {
                [k: string]: unknown;
              };
              items?: {
                path?: string;
                id?: string;
                title?: string;
                url?: string;
                at?: string;
                detail?: string;
              };
              figures?: {
                [k: string]: string;
              };
              pool?: string;
              sandbox?:
                | false
                | {
                    writes?: string[];
                    hosts?: string[];
                    credentials?: {
                      [k: string]: string[];
                    };
                  };
            }
          | {
              kind: 'task';
              executor: string;
              goal: string;
            }
          | {
              kind: 'chat';
              group?: string;
            }
          | {
              kind: 'own';
              /**
               * @minItems 1
               */
              include: ('commitments' | 'tasks' | 'spend')[];
            };
      };
    }
  | {
      kind: 'task';
      title?: string;
      to?: string;
      preferences: {
        focus?: string;
        leaveOut?: string[];
        length?: number;
        whenQuiet?: 'silent' | 'say';
        until?: string;
      };
      unreadable?: string;
      schedule:
        | {
            kind: 'interval';
            everyMs: number;
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'calendar';
            zone: string;
            pinned?: boolean;
            trips?: {
              zone: string;
              from?: string;
              to?: string;
            }[];
            unit: 'day' | 'week' | 'month' | 'year';
            every: number;
            /**
             * @minItems 1
             */
            times: string[];
            weekdays?: number[];
            monthDays?: number[];
            weekOfMonth?: number;
            months?: number[];
            workdays?: boolean;
            nthWorkday?: number;
            dates?: {
              month: number;
              day: number;
            }[];
            lunar?: boolean;
            solarTerm?: number;
            offset?: {
              months: number;
              days: number;
              workdays: number;
            };
            except?: {
              from: string;
              to: string;
            }[];
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'cron';
            expression: string;
            zone: string;
            workdays?: boolean;
          };
      timeLimitMs: number;
      catchUpMs: number;
      budget: {
        tokens?: number;
        money?: number;
      };
      work: {
        executor: string;
        goal: string;
        operations?: string[];
        rollback?: string;
        definitionOfDone?: string;
      };
    }
  | {
      kind: 'collection';
      title?: string;
      to?: string;
      preferences: {
        focus?: string;
        leaveOut?: string[];
        length?: number;
        whenQuiet?: 'silent' | 'say';
        until?: string;
      };
      unreadable?: string;
      schedule:
        | {
            kind: 'interval';
            everyMs: number;
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'calendar';
            zone: string;
            pinned?: boolean;
            trips?: {
              zone: string;
              from?: string;
              to?: string;
            }[];
            unit: 'day' | 'week' | 'month' | 'year';
            every: number;
            /**
             * @minItems 1
             */
            times: string[];
            weekdays?: number[];
            monthDays?: number[];
            weekOfMonth?: number;
            months?: number[];
            workdays?: boolean;
            nthWorkday?: number;
            dates?: {
              month: number;
              day: number;
            }[];
            lunar?: boolean;
            solarTerm?: number;
            offset?: {
              months: number;
              days: number;
              workdays: number;
            };
            except?: {
              from: string;
              to: string;
            }[];
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'cron';
            expression: string;
            zone: string;
            workdays?: boolean;
          };
      catchUpMs: number;
      leadMs: number;
      question: string;
      from?: string[];
    }
  | {
      kind: 'watch';
      title?: string;
      to?: string;
      preferences: {
        focus?: string;
        leaveOut?: string[];
        length?: number;
        whenQuiet?: 'silent' | 'say';
        until?: string;
      };
      unreadable?: string;
      everyMs: number;
      source:
        | {
            kind: 'github';
            repo: string;
            /**
             * @minItems 1
             */
            include: ('issues' | 'pulls' | 'reviews' | 'runs')[];
            reviewer?: string;
            token?: string;
            apiUrl?: string;
          }
        | {
            kind: 'slack';
            channel: string;
          }
        | {
            kind: 'feed';
            url: string;
            headers?: {
              [k: string]: string;
            };
          }
        | {
            kind: 'page';
            url: string;
            headers?: {
              [k: string]: string;
            };
            select?: string;
          }
        | {
            kind: 'json';
            url: string;
            headers?: {
              [k: string]: string;
            };
            items?: {
              path?: string;
              id?: string;
              title?: string;
              url?: string;
              at?: string;
              detail?: string;
            };
            figures?: {
              [k: string]: string;
            };
          }
        | {
            kind: 'command';
            /**
             * @minItems 1
             */
            command: string[];
            env?: {
              [k: string]: string;
            };
            pool?: string;
            sandbox?:
              | false
              | {
                  writes?: string[];
                  hosts?: string[];
                  credentials?: {
                    [k: string]: string[];
                  };
                };
          }
        | {
            kind: 'mcp';
            server:
              | {
                  /**
                   * @minItems 1
                   */
                  command: string[];
                  env: {
                    [k: string]: string;
                  };
                }
              | {
                  url: string;
                  headers: {
                    [k: string]: string;
                  };
                };
            tool: string;
            arguments?: {
              [k: string]: unknown;
            };
            items?: {
              path?: string;
              id?: string;
              title?: string;
              url?: string;
              at?: string;
              detail?: string;
            };
            figures?: {
              [k: string]: string;
            };
            pool?: string;
            sandbox?:
              | false
              | {
                  writes?: string[];
                  hosts?: string[];
                  credentials?: {
                    [k: string]: string[];
                  };
                };
          }
        | {
            kind: 'task';
            executor: string;
            goal: string;
          }
        | {
            kind: 'chat';
            group?: string;
          }
        | {
            kind: 'own';
            /**
             * @minItems 1
             */
            include: ('commitments' | 'tasks' | 'spend')[];
          };
      pull?: number;
    }
  | {
      kind: 'diary';
      title?: string;
      to?: string;
      preferences: {
        focus?: string;
        leaveOut?: string[];
        length?: number;
        whenQuiet?: 'silent' | 'say';
        until?: string;
      };
      unreadable?: string;
      everyMs: number;
      url: string;
      leadMs?: number;
    };

export interface Routes {
  'DELETE /memories/{id}': {
    response: Result;
  };
  'DELETE /skills/{name}': {
    response: Result;
  };
  'DELETE /tokens/{id}': {
    response: Result;
  };
  'GET /console/approvals': {
    query: {
      language?: Language;
    };
    response: ConsoleApproval[];
  };
  'GET /console/chat': {
    response: {
      lines: ConsoleLine[];
    };
  };
  'GET /console/chat/{id}/attachments/{index}': {
    response: string;
  };
  'GET /console/chat/{id}/file': {
    response: string;
  };
  'GET /console/commitments': {
    query: {
      language?: Language;
      since: string;
    };
    response: ConsoleCommitment[];
  };
  'GET /console/desk': {
    response: ConsoleDesk;
  };
  'GET /console/file': {
    response: {
      error: string | null;
      differences: ConsoleDifference[];
    };
  };
  'GET /console/incidents': {
    response: Incident[];
  };
  'GET /console/incidents/{id}/messages': {
    response: ConsoleMessage[];
  };
  'GET /console/live': {
    response: string;
  };
  'GET /console/outbox': {
    response: ConsoleMessage[];
  };
  'GET /console/refusals': {
    query: {
      language?: Language;
    };
    response: ConsoleRefusal[];
  };
  'GET /console/tasks': {
    response: ConsoleTask[];
  };
  'GET /console/tasks/{id}/activity': {
    response: {
      changes: ConsoleTaskChange[];
      progress: {
        id: string;
        at: string;
        text: string;
      }[];
    };
  };
  'GET /memories': {
    query: {
      limit?: number;
      cursor?: string;
      status?: 'active' | 'retired';
      kind?: 'preference' | 'fact' | 'pointer' | 'told' | 'conclusion';
    };
    response: {
      items: Memory[];
      next: string | null;
    };
  };
  'GET /policy': {
    response: PolicyInForce;
  };
  'GET /policy/history': {
    query: {
      limit?: number;
      cursor?: string;
    };
    response: {
      items: PolicyVersion[];
      next: string | null;
    };
  };
  'GET /routines': {
    query: {
      limit?: number;
      cursor?: string;
      language?: Language;
    };
    response: {
      items: Routine[];
      next: string | null;
    };
  };
  'GET /routines/{name}/runs': {
    query: {
      limit?: number;
      cursor?: string;
    };
    response: {
      items: Run[];
      next: string | null;
    };
  };
  'GET /search': {
    query: {
      q: string;
      person?: string;
      conversation?: string;
      limit?: number;
    };
    response: {
      items: FoundMessage[];
      next: string | null;
    };
  };
  'GET /skills': {
    query: {
      limit?: number;
      cursor?: string;
    };
    response: {
      items: Skill[];
      next: string | null;
    };
  };
  'GET /spending': {
    query: {
      days?: number;
    };
    response: Spending;
  };
  'GET /tasks/{id}': {
    response: Task;
  };
  'GET /tasks/{id}/artifacts/{ref}': {
    response: string;
  };
  'GET /v1/console/staff': {
    response: {
      isAdministrator: boolean;
      employees: {
        employee: string;
        name: string;
      }[];
    };
  };
  'GET /why/{id}': {
    query: {
      limit?: number;
      cursor?: string;
      language?: Language;
    };
    response: {
      items: Event[];
      next: string | null;
    };
  };
  'POST /approvals/{approval}/approve': {
    body: {
      comment?: string;
      forTask?: boolean;
    };
    response: Result;
  };
  'POST /approvals/{approval}/reject': {
    body: {
      comment?: string;
    };
    response: Result;
  };
  'POST /approvals/{approval}/return': {
    body: {
      comment: string;
    };
    response: Result;
  };
  'POST /commitments/{id}/acknowledge': {
    response: Result;
  };
  'POST /commitments/{id}/cancel': {
    response: Result;
  };
  'POST /commitments/{id}/move': {
    body: {
      dueAt: string;
    };
    response: Result;
  };
  'POST /commitments/{id}/snooze': {
    body: {
      minutes?: number;
      until?: string;
    };
    response: Result;
  };
  'POST /console/chat': {
    body: {
      id: string;
      text: string;
      attachments?:
        | {
            name?: string | null;
            mediaType?: string | null;
            data: string;
          }[]
        | null;
      timezone?: string | null;
    };
    response: string;
  };
  'POST /console/chat/{id}/shown': {
    response: string;
  };
  'POST /console/incidents/{id}/acknowledge': {
    response: Incident;
  };
  'POST /memories': {
    body: {
      text: string;
    };
    response: SavedMemory;
  };
  'POST /outbox/{id}/dismiss': {
    response: Result;
  };
  'POST /outbox/{id}/resend': {
    response: Result;
  };
  'POST /pause': {
    response: Result;
  };
  'POST /policy/test': {
    query: {
      language?: Language;
    };
    body: {
      policy?: NewPolicy;
      approval?: string;
    };
    response: PolicyTrial;
  };
  'POST /presence': {
    body: {
      person?: string;
      channel?: string;
    };
    response: string;
  };
  'POST /resume': {
    response: Result;
  };
  'POST /routines/{name}/dry-run': {
    response: AskedRun;
  };
  'POST /routines/{name}/pause': {
    response: Result;
  };
  'POST /routines/{name}/resume': {
    response: Result;
  };
  'POST /routines/{name}/run': {
    response: AskedRun;
  };
  'POST /routines/{name}/runs/{id}/resume': {
    response: Result;
  };
  'POST /tasks/{id}/answer': {
    body: {
      text: string;
    };
    response: Result;
  };
  'POST /tasks/{id}/cancel': {
    body: {
      reason?: string;
    };
    response: Result;
  };
  'POST /tasks/{id}/confirm': {
    response: Result;
  };
  'POST /tasks/{id}/retry': {
    response: Result;
  };
  'POST /tasks/{id}/steer': {
    body: {
      text: string;
    };
    response: Result;
  };
  'POST /v1/console/passes': {
    response: {
      passes: ConsolePass[];
    };
  };
  'POST /v1/console/sign-in': {
    body: {
      ticket: string;
    };
    response: {
      passes: ConsolePass[];
    };
  };
  'PUT /memories/{id}': {
    body: {
      text: string;
    };
    response: SavedMemory;
  };
}
export interface Result {
  outcome: 'allowed' | 'needs_approval' | 'undecided';
  requestId: string;
  rule?: string;
  policyVersion?: number;
  approval?: {
    id: string;
    code: string;
  };
}
export interface ConsoleApproval {
  id: string;
  code: string;
  status: 'pending' | 'approved' | 'rejected' | 'returned' | 'expired' | 'void';
  proposal:
    | {
        kind: 'work';
        title: string;
        work: {
          title: string;
          executor: string;
          operations: {
            name: string;
            description?: string;
          }[];
          level: 'L0' | 'L1' | 'L2' | 'L3';
          goal?: string;
          definitionOfDone?: string;
          rollback?: string;
        }[];
        context: string[];
        resultTo?: string;
        mayRepeat?: boolean;
      }
    | {
        kind: 'call';
        title: string;
        call: {
          tool: string;
          arguments: string;
        };
        mayRepeat?: boolean;
        isRepeatable?: boolean;
      }
    | {
        kind: 'program';
        from: string;
        text: string;
      }
    | {
        kind: 'message';
        to: string;
        text: string;
      }
    | {
        kind: 'reminder';
        to: string | null;
        text: string;
        dueAt: string;
        repeats?: string;
        chases: boolean;
        chasesEvery?: string;
      }
    | {
        kind: 'memory';
        remember?: string;
        forget?: string;
      }
    | {
        kind: 'skill';
        name: string;
        text?: {
          description: string;
          instructions: string;
          keywords: string[];
          replaces: boolean;
        };
      }
    | {
        kind: 'policy';
        changes?: PolicyChange[];
      }
    | {
        kind: 'routine';
        title: string;
        schedule?: string;
        json: string;
      };
  taskId: string | null;
  requester: string | null;
  askedBy: string | null;
  approvers: string[];
  settledBy: string | null;
  comment: string | null;
  createdAt: string;
  expiresAt: string;
  settledAt: string | null;
}
export interface PolicyChange {
  path: string;
  from?: string;
  to?: string;
}
export interface ConsoleLine {
  id: string;
  from: 'person' | 'employee';
  text: string;
  files?: string[];
  at: string;
}
export interface ConsoleCommitment {
  id: string;
  kind: 'reminder' | 'relay' | 'promise' | 'report' | 'look' | 'digest';
  description: string;
  ownerId: string;
  requester: string | null;
  status: 'pending' | 'triggered' | 'acknowledged' | 'fulfilled' | 'overdue' | 'cancelled';
  dueAt: string;
  repeats: string | null;
  chases: boolean;
  reminder: {
    isOwn: boolean;
    isUnconfirmed: boolean;
    takesWords: boolean;
    lastDueAt: string | null;
    snoozedUntil: string | null;
  } | null;
}
export interface ConsoleDesk {
  employee: string;
  name: string;
  role: string | null;
  standing: 'restored' | 'retired' | 'paused' | 'working' | 'halted';
  manager: string;
  person: string | null;
  oversees: boolean;
  mayAct: boolean;
  names: {
    [k: string]: string;
  };
  waiting: {
    approvals: number;
    tasks: number;
    outbox: number;
    incidents: number;
  };
}
export interface ConsoleDifference {
  path: string;
  from?: string;
  to?: string;
  cause: 'rejected' | 'returned' | 'expired' | 'overridden' | 'edited';
  id?: string;
  by?: string | null;
  at?: string | null;
  comment?: string | null;
}
export interface Incident {
  id: string;
  status: 'open' | 'acknowledged' | 'closed';
  cause:
    | 'unreachable'
    | 'disk_full'
    | 'stalled'
    | 'halted'
    | 'unclaimed'
    | 'undeliverable'
    | 'dead_letter'
    | 'silent'
    | 'repeating'
    | 'drifting'
    | 'missed';
  subject: string;
  summary: string;
  employee: string | null;
  remedies: ('nudge' | 'retry' | 'escalate' | 'cancel')[];
  traceId: string;
  openedAt: string;
  acknowledgedAt: string | null;
  closedAt: string | null;
}
export interface ConsoleMessage {
  id: string;
  status:
    | 'queued'
    | 'held'
    | 'sending'
    | 'retrying'
    | 'unknown'
    | 'sent'
    | 'dead'
    | 'in_doubt'
    | 'withdrawn'
    | 'resent'
    | 'dismissed';
  kind: 'reply' | 'reminder' | 'chase' | 'notice' | 'approval' | 'question' | 'result' | 'brief';
  text: string;
  recipientId: string;
  channel: string;
  conversation: string;
  isGroup: boolean;
  reason: string | null;
  until: string | null;
  attempts: number;
  updatedAt: string;
}
export interface ConsoleRefusal {
  id: string;
  at: string;
  origin: Origin;
  refused: Refused[];
}
export interface Refused {
  asked?: Asked;
  reason: string;
}
export interface Asked {
  intention: string;
  words?: string;
  target?: string;
}
export interface ConsoleTask {
  id: string;
  title: string;
  status:
    | 'received'
    | 'clarified'
    | 'planned'
    | 'dispatched'
    | 'supervising'
    | 'blocked'
    | 'need_confirmation'
    | 'completed'
    | 'rolled_back'
    | 'failed'
    | 'cancelled';
  level: 'L0' | 'L1' | 'L2' | 'L3';
  executor: string | null;
  requester: string;
  nextStep: string | null;
  updatedAt: string;
}
export interface ConsoleTaskChange {
  id: string;
  at: string;
  origin: Origin;
  kind: 'answer' | 'steer' | 'cancel' | 'retry' | 'confirm' | 'nudge';
  words?: string;
}
export interface Memory {
  id: string;
  code: string;
  kind: 'preference' | 'fact' | 'pointer' | 'told' | 'conclusion';
  text: string;
  person: string;
  private: boolean;
  status: 'active' | 'retired';
  replacedBy: string | null;
  sourceEventId: string;
  createdAt: string;
  retiredAt: string | null;
}
export interface PolicyInForce {
  version: number;
  policy: Policy;
  paused: boolean;
}
export interface Policy {
  manager: string;
  people: {
    [k: string]: {
      role?: string;
      reportsTo?: string;
      channels: {
        [k: string]: string;
      };
      addedAs?: string;
    };
  };
  approvals: {
    approvers: string[];
    expiresMs: number;
  };
  executors: {
    [k: string]: {
      description: string;
      operations: {
        [k: string]: {
          level: 'L0' | 'L1' | 'L2' | 'L3';
          category:
            'read' | 'change' | 'release' | 'infrastructure' | 'access' | 'finance' | 'compliance';
          description?: string;
          allow?: string[];
          approvers?: string[];
        };
      };
      model?: {
        provider: 'openai' | 'anthropic';
        model: string;
        baseUrl?: string;
        apiKey?: string;
        timeoutMs: number;
        maxOutputTokens: number;
        price?: {
          input: number;
          output: number;
          cachedInput?: number;
          cacheWrite?: number;
        };
        extraBody?: {
          [k: string]: unknown;
        };
        fallback?: {
          provider: 'openai' | 'anthropic';
          model: string;
          baseUrl?: string;
          apiKey?: string;
          timeoutMs: number;
          maxOutputTokens: number;
          price?: {
            input: number;
            output: number;
            cachedInput?: number;
            cacheWrite?: number;
          };
          extraBody?: {
            [k: string]: unknown;
          };
        };
      };
      runner:
        | {
            kind: 'command';
            /**
             * @minItems 1
             */
            command: string[];
            preset?: 'claude-code' | 'codex';
            env: {
              [k: string]: string;
            };
          }
        | {
            kind: 'acp';
            /**
             * @minItems 1
             */
            command: string[];
            preset?: 'claude-code' | 'codex';
            env: {
              [k: string]: string;
            };
            workspace?: string;
            commands: {
              writes: string[];
              hosts: string[];
              approved: string[];
            };
          }
        | {
            kind: 'agent';
            instructions: string;
            mcp: {
              [k: string]:
                | {
                    /**
                     * @minItems 1
                     */
                    command: string[];
                    env: {
                      [k: string]: string;
                    };
                  }
                | {
                    url: string;
                    headers: {
                      [k: string]: string;
                    };
                  };
            };
            maxSteps: number;
          }
        | {
            kind: 'a2a';
            url: string;
            token?: string;
          }
        | {
            kind: 'human';
            person: string;
          }
        | {
            kind: 'employee';
            employee: string;
            executor?: string;
          };
      keywords: string[];
      pool: string;
      timeoutMs: number;
      deadlineMs: number;
      verify?:
        | 'model'
        | {
            /**
             * @minItems 1
             */
            command: string[];
          };
      sandbox?:
        | false
        | {
            writes?: string[];
            hosts?: string[];
            credentials?: {
              [k: string]: string[];
            };
          };
    };
  };
  allowAgents?: string[];
  destinations: {
    [k: string]: {
      channel: string;
      conversation: string;
      chat?: string;
      thread?: string;
      group: boolean;
    };
  };
  grants: {
    [k: string]: {
      who: string[];
      destinations: string[];
      operations?: string[];
    };
  };
  routineGrants: {
    [k: string]: {
      routine: string;
      work: {
        executor: string;
        goal: string;
        operations?: string[];
        rollback?: string;
        definitionOfDone?: string;
      };
      schedule:
        | {
            kind: 'interval';
            everyMs: number;
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'calendar';
            zone: string;
            pinned?: boolean;
            trips?: {
              zone: string;
              from?: string;
              to?: string;
            }[];
            unit: 'day' | 'week' | 'month' | 'year';
            every: number;
            /**
             * @minItems 1
             */
            times: string[];
            weekdays?: number[];
            monthDays?: number[];
            weekOfMonth?: number;
            months?: number[];
            workdays?: boolean;
            nthWorkday?: number;
            dates?: {
              month: number;
              day: number;
            }[];
            lunar?: boolean;
            solarTerm?: number;
            offset?: {
              months: number;
              days: number;
              workdays: number;
            };
            except?: {
              from: string;
              to: string;
            }[];
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'cron';
            expression: string;
            zone: string;
            workdays?: boolean;
          };
    };
  };
  sourceGrants: {
    [k: string]:
      | {
          kind: 'github';
          repo: string;
          /**
           * @minItems 1
           */
          include: ('issues' | 'pulls' | 'reviews' | 'runs')[];
          reviewer?: string;
          token?: string;
          apiUrl?: string;
        }
      | {
          kind: 'slack';
          channel: string;
        }
      | {
          kind: 'feed';
          url: string;
          headers?: {
            [k: string]: string;
          };
        }
      | {
          kind: 'page';
          url: string;
          headers?: {
            [k: string]: string;
          };
          select?: string;
        }
      | {
          kind: 'json';
          url: string;
          headers?: {
            [k: string]: string;
          };
          items?: {
            path?: string;
            id?: string;
            title?: string;
            url?: string;
            at?: string;
            detail?: string;
          };
          figures?: {
            [k: string]: string;
          };
        }
      | {
          kind: 'command';
          /**
           * @minItems 1
           */
          command: string[];
          env?: {
            [k: string]: string;
          };
          pool?: string;
          sandbox?:
            | false
            | {
                writes?: string[];
                hosts?: string[];
                credentials?: {
                  [k: string]: string[];
                };
              };
        }
      | {
          kind: 'mcp';
          server:
            | {
                /**
                 * @minItems 1
                 */
                command: string[];
                env: {
                  [k: string]: string;
                };
              }
            | {
                url: string;
                headers: {
                  [k: string]: string;
                };
              };
          tool: string;
          arguments?: {
            [k: string]: unknown;
          };
          items?: {
            path?: string;
            id?: string;
            title?: string;
            url?: string;
            at?: string;
            detail?: string;
          };
          figures?: {
            [k: string]: string;
          };
          pool?: string;
          sandbox?:
            | false
            | {
                writes?: string[];
                hosts?: string[];
                credentials?: {
                  [k: string]: string[];
                };
              };
        }
      | {
          kind: 'task';
          executor: string;
          goal: string;
        }
      | {
          kind: 'chat';
          group?: string;
        }
      | {
          kind: 'own';
          /**
           * @minItems 1
           */
          include: ('commitments' | 'tasks' | 'spend')[];
        };
  };
  fromChat: {
    allow: string[];
    github?: {
      token: string;
      repos: string[];
      who?: string[];
    };
  };
  tools: {
    [k: string]: {
      description: string;
      server:
        | {
            /**
             * @minItems 1
             */
            command: string[];
            env: {
              [k: string]: string;
            };
          }
        | {
            url: string;
            headers: {
              [k: string]: string;
            };
          };
      tool: string;
      parameters: {
        [k: string]: {
          type: 'string' | 'integer' | 'number' | 'boolean' | 'array';
          description?: string;
          /**
           * @minItems 1
           */
          enum?: string[];
          optional: boolean;
        };
      };
      arguments?: {
        [k: string]: unknown;
      };
      allow?: string[];
      openWorld: boolean;
      pool: string;
      sandbox?:
        | false
        | {
            writes?: string[];
            hosts?: string[];
            credentials?: {
              [k: string]: string[];
            };
          };
    };
  };
  budgets: {
    turn: {
      tokens?: number;
      money?: number;
    };
    task: {
      tokens?: number;
      money?: number;
    };
    day: {
      tokens?: number;
      money?: number;
    };
    strangers?: {
      tokens?: number;
      money?: number;
    };
  };
}
export interface PolicyVersion {
  id: string;
  version: number;
  at: string;
  by: string | null;
  reason: string | null;
  changes: PolicyChange[];
}
export interface Routine {
  name: string;
  title: string;
  kind: 'brief' | 'task' | 'watch' | 'diary' | 'collection';
  status: 'active' | 'paused' | 'stopped' | 'ended';
  owner: string | null;
  to: string;
  ownerChat: {
    channel: string;
    group: boolean;
  } | null;
  schedule: string;
  nextRunAt: string | null;
  nextSkip:
    | ('day_off' | 'missed' | 'expired' | 'overlap' | 'paused' | 'employee_paused' | 'restored')
    | null;
  currentRun: {
    id: string;
    status:
      | 'queued'
      | 'running'
      | 'over_budget'
      | 'held'
      | 'sending'
      | 'skipped'
      | 'delivered'
      | 'silent'
      | 'completed'
      | 'dry_run'
      | 'maybe_posted'
      | 'undelivered'
      | 'superseded'
      | 'cancelled'
      | 'failed';
  } | null;
  lastRun: {
    id: string;
    at: string;
    status:
      | 'skipped'
      | 'delivered'
      | 'silent'
      | 'completed'
      | 'dry_run'
      | 'maybe_posted'
      | 'undelivered'
      | 'superseded'
      | 'cancelled'
      | 'failed';
    skip:
      | ('day_off' | 'missed' | 'expired' | 'overlap' | 'paused' | 'employee_paused' | 'restored')
      | null;
    reason: string | null;
    unread: string[];
  } | null;
  lastPoll: {
    at: string;
    failures: number;
    problem: string | null;
  } | null;
  sources: {
    name: string;
    kind: string;
    bookmark: string | null;
    note: string | null;
  }[];
  preferences: {
    focus?: string;
    leaveOut?: string[];
    length?: number;
    whenQuiet?: 'silent' | 'say';
    until?: string;
  };
  grant: string | null;
  budget: {
    tokens?: number;
    money?: number;
  } | null;
  suggestedBudget: Spend | null;
}
export interface Spend {
  tokens: number;
  money: number;
}
export interface Run {
  id: string;
  routine: string;
  trigger: 'schedule' | 'catch_up' | 'asked' | 'dry_run';
  status:
    | 'queued'
    | 'running'
    | 'over_budget'
    | 'held'
    | 'sending'
    | 'skipped'
    | 'delivered'
    | 'silent'
    | 'completed'
    | 'dry_run'
    | 'maybe_posted'
    | 'undelivered'
    | 'superseded'
    | 'cancelled'
    | 'failed';
  occurrence: string | null;
  through: string | null;
  skip:
    | ('day_off' | 'missed' | 'expired' | 'overlap' | 'paused' | 'employee_paused' | 'restored')
    | null;
  reason: string | null;
  text: string | null;
  sources: {
    name: string;
    problem: string | null;
    reported: number;
    folded: number;
    cutsAtRead: {
      [k: string]: number;
    };
    cutsAtDraft: {
      [k: string]: number;
    };
  }[];
  taskIds: string[];
  spent: Spend;
  traceId: string;
  createdAt: string;
  endedAt: string | null;
}
export interface FoundMessage {
  id: string;
  channel: string;
  conversation: string;
  group: boolean;
  destination: string | null;
  sender: string;
  senderName: string;
  sentAt: string;
  text: string;
  forwarded: boolean;
  attachments: string[];
}
export interface Skill {
  id: string;
  name: string;
  source: 'folder' | 'chat';
  description: string;
  instructions: string;
  files: string[];
  keywords: string[];
  proposedBy: string | null;
  savedAt: string | null;
  shadowed: boolean;
}
export interface Spending {
  timezone: string;
  budget: {
    tokens?: number;
    money?: number;
  };
  days: {
    date: string;
    spent: Spend;
    byCause: {
      conversations: Spend;
      tasks: Spend;
      routines: Spend;
      unattended: Spend;
    };
  }[];
}
export interface Task {
  id: string;
  title: string;
  goal: string;
  status:
    | 'received'
    | 'clarified'
    | 'planned'
    | 'dispatched'
    | 'supervising'
    | 'blocked'
    | 'need_confirmation'
    | 'completed'
    | 'rolled_back'
    | 'failed'
    | 'cancelled';
  taskType: 'Q' | 'A' | 'P' | 'S';
  executor: string | null;
  operations: string[];
  level: 'L0' | 'L1' | 'L2' | 'L3';
  rollback: string | null;
  definitionOfDone: string | null;
  briefing: {
    constraints: string[];
    attachments: string[];
    files?: {
      kind: 'image' | 'file' | 'audio' | 'video' | 'other';
      name: string;
      ref?: string;
      mediaType?: string;
      size?: number;
      transcript?: string;
      blob?: string;
      employee: string;
      channel: string;
    }[];
    memoryIds: string[];
    approvalContext?: string;
  } | null;
  requester: string;
  channel: string;
  conversation: string;
  parentId: string | null;
  dependsOn: string[];
  approvalId: string | null;
  commitmentId: string | null;
  moves: {
    status:
      | 'received'
      | 'clarified'
      | 'planned'
      | 'dispatched'
      | 'supervising'
      | 'blocked'
      | 'need_confirmation'
      | 'completed'
      | 'rolled_back'
      | 'failed'
      | 'cancelled';
    agent: string;
    reason: string;
    nextStep: string;
    at: string;
    eventId: string;
  }[];
  attempts: {
    number: number;
    rollback: boolean;
    pool: string | null;
    worker: string | null;
    offeredAt: string;
    startedAt: string | null;
    endedAt: string | null;
    progress: string | null;
    spent: Spend;
    result: {
      status: 'completed' | 'blocked' | 'failed' | 'suspended' | 'unknown';
      summary: string;
      /**
       * @maxItems 20
       */
      artifacts: {
        name: string;
        text: string;
        ref?: string;
        file?: {
          mediaType: string;
          size: number;
        };
      }[];
      /**
       * @maxItems 20
       */
      risks: string[];
      nextAction?: string;
      retryable?: boolean;
      /**
       * @maxItems 20
       */
      findings: {
        name: string;
        value: string;
      }[];
      check?: {
        passed: boolean;
        by: 'command' | 'model';
        note: string;
      };
      call?: {
        tool: string;
        arguments: string;
      };
    } | null;
  }[];
  traceId: string;
  createdAt: string;
  updatedAt: string;
  task_id: string;
  trace_id: string;
  user_goal: string;
  autonomy_level: 'L0' | 'L1' | 'L2' | 'L3';
  task_type: 'Q' | 'A' | 'P' | 'S';
  unverified: boolean;
  subtasks: Subtask[];
  conclusion: Conclusion | null;
}
export interface Subtask {
  id: string;
  title: string;
  goal: string;
  status:
    | 'received'
    | 'clarified'
    | 'planned'
    | 'dispatched'
    | 'supervising'
    | 'blocked'
    | 'need_confirmation'
    | 'completed'
    | 'rolled_back'
    | 'failed'
    | 'cancelled';
  taskType: 'Q' | 'A' | 'P' | 'S';
  executor: string | null;
  operations: string[];
  level: 'L0' | 'L1' | 'L2' | 'L3';
  rollback: string | null;
  definitionOfDone: string | null;
  briefing: {
    constraints: string[];
    attachments: string[];
    files?: {
      kind: 'image' | 'file' | 'audio' | 'video' | 'other';
      name: string;
      ref?: string;
      mediaType?: string;
      size?: number;
      transcript?: string;
      blob?: string;
      employee: string;
      channel: string;
    }[];
    memoryIds: string[];
    approvalContext?: string;
  } | null;
  requester: string;
  channel: string;
  conversation: string;
  parentId: string | null;
  dependsOn: string[];
  approvalId: string | null;
  commitmentId: string | null;
  moves: {
    status:
      | 'received'
      | 'clarified'
      | 'planned'
      | 'dispatched'
      | 'supervising'
      | 'blocked'
      | 'need_confirmation'
      | 'completed'
      | 'rolled_back'
      | 'failed'
      | 'cancelled';
    agent: string;
    reason: string;
    nextStep: string;
    at: string;
    eventId: string;
  }[];
  attempts: {
    number: number;
    rollback: boolean;
    pool: string | null;
    worker: string | null;
    offeredAt: string;
    startedAt: string | null;
    endedAt: string | null;
    progress: string | null;
    spent: Spend;
    result: {
      status: 'completed' | 'blocked' | 'failed' | 'suspended' | 'unknown';
      summary: string;
      /**
       * @maxItems 20
       */
      artifacts: {
        name: string;
        text: string;
        ref?: string;
        file?: {
          mediaType: string;
          size: number;
        };
      }[];
      /**
       * @maxItems 20
       */
      risks: string[];
      nextAction?: string;
      retryable?: boolean;
      /**
       * @maxItems 20
       */
      findings: {
        name: string;
        value: string;
      }[];
      check?: {
        passed: boolean;
        by: 'command' | 'model';
        note: string;
      };
      call?: {
        tool: string;
        arguments: string;
      };
    } | null;
  }[];
  traceId: string;
  createdAt: string;
  updatedAt: string;
  task_id: string;
  trace_id: string;
  user_goal: string;
  autonomy_level: 'L0' | 'L1' | 'L2' | 'L3';
  task_type: 'Q' | 'A' | 'P' | 'S';
}
export interface Conclusion {
  status: 'completed' | 'partial' | 'failed' | 'rolled_back' | 'cancelled';
  owner_agent: string;
  answer?: string;
  route_summary: string;
  result_summary: string;
  artifacts: {
    name: string;
    text: string;
    ref?: string;
    file?: {
      mediaType: string;
      size: number;
    };
  }[];
  risk_and_followups: string[];
  approval_needed: boolean;
}
export interface Event {
  id: string;
  employee: string;
  at: string;
  traceId: string;
  causeId: string | null;
  origin: Origin;
  type:
    | 'config.submitted'
    | 'config.adopted'
    | 'policy.changed'
    | 'employee.paused'
    | 'employee.resumed'
    | 'employee.restored'
    | 'employee.released'
    | 'employee.retired'
    | 'timer.set'
    | 'timer.fired'
    | 'message.received'
    | 'request.submitted'
    | 'turn.started'
    | 'model.called'
    | 'lookup.finished'
    | 'turn.ended'
    | 'decision.made'
    | 'input.set_aside'
    | 'verdict.reached'
    | 'message.recalled'
    | 'message.edited'
    | 'conversation.opened'
    | 'event.received'
    | 'message.queued'
    | 'pairing.offered'
    | 'pairing.completed'
    | 'stranger.knocked'
    | 'stranger.announced'
    | 'stranger.admitted'
    | 'stranger.blocked'
    | 'profile.found'
    | 'group.left'
    | 'zone.changed'
    | 'presence.reported'
    | 'token.issued'
    | 'token.revoked'
    | 'message.withdrawn'
    | 'message.reported'
    | 'message.settled'
    | 'notification.cancelled'
    | 'message.held'
    | 'message.released'
    | 'message.rerouted'
    | 'send.attempted'
    | 'send.piece_confirmed'
    | 'send.confirmed'
    | 'send.failed'
    | 'send.unknown'
    | 'send.absent'
    | 'send.rejected'
    | 'send.abandoned'
    | 'limit.reached'
    | 'approval.requested'
    | 'approval.settled'
    | 'question.asked'
    | 'question.settled'
    | 'question.closed'
    | 'memory.saved'
    | 'memory.retired'
    | 'skill.saved'
    | 'skill.removed'
    | 'commitment.made'
    | 'commitment.restored'
    | 'commitment.reworded'
    | 'commitment.moved'
    | 'commitment.snoozed'
    | 'commitment.chase_set'
    | 'commitment.triggered'
    | 'commitment.acknowledged'
    | 'commitment.cancelled'
    | 'commitment.fulfilled'
    | 'commitment.answered'
    | 'commitment.reassigned'
    | 'commitment.lapsed'
    | 'task.created'
    | 'task.reordered'
    | 'task.moved'
    | 'task.reassigned'
    | 'task.noted'
    | 'task.nudged'
    | 'task.concluded'
    | 'review.requested'
    | 'review.ended'
    | 'attempt.offered'
    | 'attempt.started'
    | 'attempt.ended'
    | 'report.declined'
    | 'work.claimed'
    | 'work.heard'
    | 'work.returned'
    | 'routine.created'
    | 'routine.removed'
    | 'routine.paused'
    | 'routine.resumed'
    | 'routine.adjusted'
    | 'routine.noted'
    | 'run.asked'
    | 'run.resumed'
    | 'calendar.warned'
    | 'routine.proposed'
    | 'run.skipped'
    | 'run.queued'
    | 'run.started'
    | 'source.opened'
    | 'source.read'
    | 'run.wording'
    | 'run.worded'
    | 'run.over_budget'
    | 'run.held'
    | 'run.checking'
    | 'run.drafted'
    | 'run.ended'
    | 'poll.started'
    | 'poll.failed'
    | 'watch.read'
    | 'watch.stopped'
    | 'watch.found'
    | 'diary.read'
    | 'meeting.near'
    | 'incident.opened'
    | 'incident.repeated'
    | 'incident.acted_on'
    | 'incident.acknowledged'
    | 'incident.closed'
    | 'progress.reviewed';
  data: {
    [k: string]: unknown;
  };
  intentions?: string[];
  refused?: Refused[];
}
export interface SavedMemory {
  outcome: 'allowed' | 'needs_approval' | 'undecided';
  requestId: string;
  rule?: string;
  policyVersion?: number;
  approval?: {
    id: string;
    code: string;
  };
  id: string;
}
export interface NewPolicy {
  manager: string;
  people: {
    [k: string]: {
      role?: string;
      reportsTo?: string;
      channels: {
        [k: string]: string;
      };
      addedAs?: string;
    };
  };
  approvals?: {
    approvers: string[];
    expiresMs: number;
  };
  executors?: {
    [k: string]: {
      description: string;
      operations: {
        [k: string]: {
          level: 'L0' | 'L1' | 'L2' | 'L3';
          category:
            'read' | 'change' | 'release' | 'infrastructure' | 'access' | 'finance' | 'compliance';
          description?: string;
          allow?: string[];
          approvers?: string[];
        };
      };
      model?: {
        provider: 'openai' | 'anthropic';
        model: string;
        baseUrl?: string;
        apiKey?: string;
        timeoutMs: number;
        maxOutputTokens: number;
        price?: {
          input: number;
          output: number;
          cachedInput?: number;
          cacheWrite?: number;
        };
        extraBody?: {
          [k: string]: unknown;
        };
        fallback?: {
          provider: 'openai' | 'anthropic';
          model: string;
          baseUrl?: string;
          apiKey?: string;
          timeoutMs: number;
          maxOutputTokens: number;
          price?: {
            input: number;
            output: number;
            cachedInput?: number;
            cacheWrite?: number;
          };
          extraBody?: {
            [k: string]: unknown;
          };
        };
      };
      runner:
        | {
            kind: 'command';
            /**
             * @minItems 1
             */
            command: string[];
            preset?: 'claude-code' | 'codex';
            env?: {
              [k: string]: string;
            };
          }
        | {
            kind: 'acp';
            /**
             * @minItems 1
             */
            command: string[];
            preset?: 'claude-code' | 'codex';
            env?: {
              [k: string]: string;
            };
            workspace?: string;
            commands?: {
              writes: string[];
              hosts: string[];
              approved: string[];
            };
          }
        | {
            kind: 'agent';
            instructions: string;
            mcp: {
              [k: string]:
                | {
                    /**
                     * @minItems 1
                     */
                    command: string[];
                    env?: {
                      [k: string]: string;
                    };
                  }
                | {
                    url: string;
                    headers?: {
                      [k: string]: string;
                    };
                  };
            };
            maxSteps: number;
          }
        | {
            kind: 'a2a';
            url: string;
            token?: string;
          }
        | {
            kind: 'human';
            person: string;
          }
        | {
            kind: 'employee';
            employee: string;
            executor?: string;
          };
      keywords?: string[];
      pool?: string;
      timeoutMs?: number;
      deadlineMs?: number;
      verify?:
        | 'model'
        | {
            /**
             * @minItems 1
             */
            command: string[];
          };
      sandbox?:
        | false
        | {
            writes?: string[];
            hosts?: string[];
            credentials?: {
              [k: string]: string[];
            };
          };
    };
  };
  allowAgents?: string[];
  destinations?: {
    [k: string]: {
      channel: string;
      conversation: string;
      chat?: string;
      thread?: string;
      group: boolean;
    };
  };
  grants?: {
    [k: string]: {
      who: string[];
      destinations: string[];
      operations?: string[];
    };
  };
  routineGrants?: {
    [k: string]: {
      routine: string;
      work: {
        executor: string;
        goal: string;
        operations?: string[];
        rollback?: string;
        definitionOfDone?: string;
      };
      schedule:
        | {
            kind: 'interval';
            everyMs: number;
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'calendar';
            zone: string;
            pinned?: boolean;
            trips?: {
              zone: string;
              from?: string;
              to?: string;
            }[];
            unit: 'day' | 'week' | 'month' | 'year';
            every: number;
            /**
             * @minItems 1
             */
            times: string[];
            weekdays?: number[];
            monthDays?: number[];
            weekOfMonth?: number;
            months?: number[];
            workdays?: boolean;
            nthWorkday?: number;
            dates?: {
              month: number;
              day: number;
            }[];
            lunar?: boolean;
            solarTerm?: number;
            offset?: {
              months: number;
              days: number;
              workdays: number;
            };
            except?: {
              from: string;
              to: string;
            }[];
            start: string;
            until?: string;
            skipped?: {
              from: string;
              to: string;
            }[];
            added?: string[];
          }
        | {
            kind: 'cron';
            expression: string;
            zone: string;
            workdays?: boolean;
          };
    };
  };
  sourceGrants?: {
    [k: string]:
      | {
          kind: 'github';
          repo: string;
          /**
           * @minItems 1
           */
          include: ('issues' | 'pulls' | 'reviews' | 'runs')[];
          reviewer?: string;
          token?: string;
          apiUrl?: string;
        }
      | {
          kind: 'slack';
          channel: string;
        }
      | {
          kind: 'feed';
          url: string;
          headers?: {
            [k: string]: string;
          };
        }
      | {
          kind: 'page';
          url: string;
          headers?: {
            [k: string]: string;
          };
          select?: string;
        }
      | {
          kind: 'json';
          url: string;
          headers?: {
            [k: string]: string;
          };
          items?: {
            path?: string;
            id?: string;
            title?: string;
            url?: string;
            at?: string;
            detail?: string;
          };
          figures?: {
            [k: string]: string;
          };
        }
      | {
          kind: 'command';
          /**
           * @minItems 1
           */
          command: string[];
          env?: {
            [k: string]: string;
          };
          pool?: string;
          sandbox?:
            | false
            | {
                writes?: string[];
                hosts?: string[];
                credentials?: {
                  [k: string]: string[];
                };
              };
        }
      | {
          kind: 'mcp';
          server:
            | {
                /**
                 * @minItems 1
                 */
                command: string[];
                env?: {
                  [k: string]: string;
                };
              }
            | {
                url: string;
                headers?: {
                  [k: string]: string;
                };
              };
          tool: string;
          arguments?: {
            [k: string]: unknown;
          };
          items?: {
            path?: string;
            id?: string;
            title?: string;
            url?: string;
            at?: string;
            detail?: string;
          };
          figures?: {
            [k: string]: string;
          };
          pool?: string;
          sandbox?:
            | false
            | {
                writes?: string[];
                hosts?: string[];
                credentials?: {
                  [k: string]: string[];
                };
              };
        }
      | {
          kind: 'task';
          executor: string;
          goal: string;
        }
      | {
          kind: 'chat';
          group?: string;
        }
      | {
          kind: 'own';
          /**
           * @minItems 1
           */
          include: ('commitments' | 'tasks' | 'spend')[];
        };
  };
  fromChat?: {
    allow: string[];
    github?: {
      token: string;
      repos: string[];
      who?: string[];
    };
  };
  tools?: {
    [k: string]: {
      description: string;
      server:
        | {
            /**
             * @minItems 1
             */
            command: string[];
            env?: {
              [k: string]: string;
            };
          }
        | {
            url: string;
            headers?: {
              [k: string]: string;
            };
          };
      tool: string;
      parameters: {
        [k: string]: {
          type: 'string' | 'integer' | 'number' | 'boolean' | 'array';
          description?: string;
          /**
           * @minItems 1
           */
          enum?: string[];
          optional: boolean;
        };
      };
      arguments?: {
        [k: string]: unknown;
      };
      allow?: string[];
      openWorld: boolean;
      pool: string;
      sandbox?:
        | false
        | {
            writes?: string[];
            hosts?: string[];
            credentials?: {
              [k: string]: string[];
            };
          };
    };
  };
  budgets?: {
    turn: {
      tokens?: number;
      money?: number;
    };
    task: {
      tokens?: number;
      money?: number;
    };
    day: {
      tokens?: number;
      money?: number;
    };
    strangers?: {
      tokens?: number;
      money?: number;
    };
  };
}
export interface PolicyTrial {
  version: number;
  changes: PolicyChange[];
  voids: string[];
  tested: number;
  changed: {
    decisionId: string;
    at: string;
    origin: Origin;
    actions: Action[];
    asked: Asked[];
    before: {
      outcome: 'allowed' | 'needs_approval' | 'refused';
      rule: string;
      approvers: string[];
    };
    after: {
      outcome: 'allowed' | 'needs_approval' | 'refused';
      rule: string;
      approvers: string[];
    };
  }[];
}
export interface AskedRun {
  outcome: 'allowed' | 'needs_approval' | 'undecided';
  requestId: string;
  rule?: string;
  policyVersion?: number;
  approval?: {
    id: string;
    code: string;
  };
  runId: string;
}
export interface ConsolePass {
  employee: string;
  name: string;
  tokenId: string;
  token: string;
}
