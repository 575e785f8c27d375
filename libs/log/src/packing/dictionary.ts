import { PLACEHOLDER } from './values.js';

/**
 * What events usually look like, with `#` for an id or a time. It is zlib's preset dictionary,
 * so it is part of the stored format: never edit it, even when an event changes.
 */
export const DICTIONARY = String.raw`
"origin":{"kind":"operator"},"origin":{"kind":"timer"},"origin":{"kind":"outside"},"origin":{"kind":"routine","routine":"","runId":"#","owner":"
"channel":"slack","channel":"feishu","channel":"dingtalk","channel":"wecom","channel":"telegram","channel":"local","zone":"UTC","zone":"America/","zone":"Europe/
"},"type":"task.created","data":{"taskId":"#","title":"","goal":"","taskType":"","operations":[],"level":"L1","writes":true,"requester":{"recipient":{},"dependsOn":[]}}
"},"type":"task.moved","data":{"taskId":"#","status":"","agent":"","reason":"","nextStep":""}}
"},"type":"attempt.offered","data":{"taskId":"#","attempt":1,"pool":"default","day":"","rollback":false,"allowance":{"tokens":500000},"reserved":{},"taskDeadline":"#"}}
"},"type":"work.claimed","data":{"taskId":"#","attempt":1,"pool":"default","worker":"","secretDigest":""}}
"},"type":"attempt.started","data":{"taskId":"#","attempt":1,"reportId":"#","worker":"}}
"},"type":"work.heard","data":{"taskId":"#","attempt":1,"progress":"}}
"},"type":"work.returned","data":{"taskId":"#","attempt":1,"result":{"status":"completed","summary":"","artifacts":[],"risks":[],"findings":[]}}}
"},"type":"attempt.ended"},"type":"task.concluded"},"type":"approval.requested"},"type":"approval.settled","data":{"approvalId":"#","status":"approved","by":"
"},"type":"poll.started","data":{"routine":""},"type":"watch.read","data":{"routine":"","progress":{"place":""},"seen":[],"allNew":false}}]}
"},"type":"run.queued","data":{"routine":"","runId":"#","trigger":"","notBefore":"#"},"type":"run.started"},"type":"run.ended"},"type":"source.read","source":"","items":[{"title":"","url":"https://"}],"cuts":[]
"},"type":"memory.saved","data":{"memoryId":"#","code":"","kind":"preference","text":"","person":"","private":true}}
"},"type":"lookup.finished","data":{"tool":"","arguments":"","result":"","failed":true}}
"},"type":"message.released","data":{"messageId":"#","merged":[]}}
"},"type":"message.held","data":{"messageId":"#","until":"#","reason":"quiet_hours"}}
"},"type":"timer.fired","data":{"timerId":"#","dueAt":"#"}}
"decision":"FOLLOW_UP","decision":"ASK_HUMAN","reason":"The request is incomplete or unclear","decision":"IGNORE","reason":"Nothing awaits an answer","decision":"REPLY","reason":"The message has a direct answer"
"},"type":"commitment.triggered"},"type":"commitment.fulfilled"},"type":"commitment.cancelled"},"type":"commitment.acknowledged","data":{"commitmentId":"#"}}
<data>\n{\"now\":{\"time\":\"\",\"zone\":\"\",\"your_status\":\"available\"},\"where\":{\"conversation_id\":\"\",\"group\":false},\"speaker\":{\"key\":\"\",\"name\":\"\",\"relationship\":\"\",\"language\":\"\",\"preferences\":[]},\"memories\":[],\"commitments\":[{\"id\":\"#\",\"kind\":\"reminder\",\"description\":\"\",\"due\":\"\",\"status\":\"pending\"}
{\"from\":\"you\",\"at\":\"Monday Tuesday Wednesday Thursday Friday Saturday Sunday 20\",\"text\":\"\"}],\"due\":[],\"already_handled\":[],\"new_messages\":[{\"at\":\"\"}]}\n</data>\n","repeats":[[
"},"type":"turn.started","data":{"inputs":["#"],"day":"20","reserved":{"tokens":200000,"money":0},"paced":false}}]}
"},"type":"model.called","data":{"model":"","prompt":[{"role":"system","text":"","repeats":[[0,"#",0,0,0]]},{"role":"user","text":"<data>\n,,,,"]]}],"output":"{\"decision\":\"REPLY\",\"actions\":[{\"type\":\"SEND_MESSAGE\",\"content\":\"\"}],\"reason\":\"\"}","spent":{"tokens":0,"money":0}}},{"id":"#","employee":"
"},"type":"turn.ended","data":{"turnId":"#","spent":{"tokens":0}}
"},"type":"decision.made","data":{"inputs":["#"],"by":"model","intent":"other","decision":"REPLY","reason":"","actions":[{"type":"SEND_MESSAGE","content":"","model":{"promises":false,"claimsDone":false}}],"turn":{"address":{"channel":"","conversation":"","group":true},"speaker":{"person":"","name":"","language":"en","zone":"Asia/Shanghai"},"dialogue":{"focus":[]}}}}]}
"},"type":"decision.made","data":{"inputs":["#"],"by":"rules","intent":"create_reminder","decision":"SCHEDULE_FOLLOWUP","reason":"A reminder was set or moved","actions":[{"type":"CREATE_COMMITMENT","commitmentId":"#","description":"","dueAt":"#","sourceEventId":"#"}],"turn":{"address":{"channel":"webhook","conversation":"","group":false},"speaker":{"person":"","name":"","language":"zh","zone":"Asia/Shanghai"},"dialogue":{"focus":["#"]}}}}]}
"outcome":"allowed","rule":"same-conversation","policyVersion":
"},"type":"verdict.reached","data":{"decisionId":"#","outcome":"allowed","rule":"own-request","policyVersion":1}},{"id":"#","employee":"
"},"type":"message.queued","data":{"address":{"channel":"webhook","conversation":"","group":false},"recipient":{"person":"","name":"","language":"en","zone":"Asia/Shanghai"},"kind":"reply","pace":"now","text":"I'll remind you 好的，我会在提醒你：","outsideText":false}},{"id":"#","employee":"
"},"type":"commitment.made","data":{"commitmentId":"#","kind":"reminder","description":"","owner":{"person":"","name":"","language":"zh","zone":"Asia/Shanghai"},"address":{"channel":"webhook","conversation":"","group":false},"dueAt":"#","sourceEventId":"#"}},{"id":"#","employee":"
"},"type":"timer.set","data":{"subjectId":"#","purpose":"due","dueAt":"#"}}]}
"},"type":"send.attempted","data":{"messageId":"#","attempt":1,"deadline":"#"}}]}
"},"type":"send.confirmed","data":{"messageId":"#","attempt":1}}]}
","at":"#","traceId":"#","causeId":null,"origin":{"kind":"person","person":""},"type":"message.received","data":{"address":{"channel":"webhook","conversation":"","group":false},"externalId":"#","sender":{"id":""},"text":"","mentioned":false,"sentAt":"#"}}]}
{"format":1,"id":"#","epoch":0,"events":[{"id":"#","employee":"","at":"#","traceId":"#","causeId":"#","origin":{"kind":"person","person":"
`
  .replaceAll('\n', '')
  .replaceAll('#', PLACEHOLDER);
