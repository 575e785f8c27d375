// Messages that do not repeat. Words are drawn at random.
import { readdirSync, readFileSync } from 'node:fs';
import { Random } from '../../simulation/random.js';

const ROOT = new URL('../../../', import.meta.url);
const random = new Random(1);

function wordsIn(folder, isSource, word) {
  const files = readdirSync(new URL(folder, ROOT), { recursive: true }).filter(isSource).sort();
  return files.flatMap(
    (file) => readFileSync(new URL(folder + file, ROOT), 'utf8').match(word) ?? [],
  );
}

const WORDS = {
  en: wordsIn('docs/', (file) => file.endsWith('.md'), /\b[a-z]{2,12}\b/g),
  zh: wordsIn('libs/', (file) => file.endsWith('src/messages/zh.ts'), /\p{Script=Han}{2}/gu),
};

export function prose(language, fewest, most) {
  const words = Array.from({ length: random.between(fewest, most) }, () =>
    random.pick(WORDS[language]),
  );
  return words.join(language === 'zh' ? '' : ' ');
}

export function question(language) {
  const topic = prose(language, 5, 35);
  return language === 'zh' ? `你怎么看${topic}？` : `What do you make of ${topic}?`;
}

const ERRANDS = {
  en: [
    ['send', 'review', 'sign', 'print', 'update', 'archive', 'translate', 'pay', 'ask about'],
    ['the Lisbon', 'the Acme', 'our supplier', 'the legal', 'the warehouse', 'the hiring'],
    ['contract', 'invoice', 'budget', 'slides', 'roadmap', 'checklist', 'proposal', 'survey'],
  ],
  zh: [
    ['提交', '审核', '打印', '更新', '归档', '翻译', '核对', '跟进', '整理'],
    ['华东区', '供应商', '法务部', '仓库', '招聘', '市场部'],
    ['合同', '发票', '预算', '演示文稿', '路线图', '清单', '方案', '问卷'],
  ],
};

export function reminderRequest(language) {
  const errand = ERRANDS[language].map((words) => random.pick(words));
  const [days, hour] = [random.between(3, 200), random.between(1, 6)];
  const ticket = `OPS-${random.between(1000, 99_999)}`;
  return language === 'zh'
    ? `${days}天后下午${hour}点提醒我${errand.join('')} ${ticket}`
    : `remind me in ${days} days at ${hour}pm to ${errand.join(' ')} for ${ticket}`;
}
