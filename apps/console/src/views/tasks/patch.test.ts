import { expect, test } from 'vitest';
import { filesIn } from './patch.js';

const PATCH = String.raw`diff --git "a/\350\214\266.md" "b/\350\214\266.md"
index 3b18e51..9ae9e86 100644
--- "a/\350\214\266.md"
+++ "b/\350\214\266.md"
@@ -1,2 +1,2 @@
 # Tea
--- a rule
+diff --git a/not b/not
diff --git a/old name.txt b/new name.txt
similarity index 100%
rename from old name.txt
rename to new name.txt
diff --git a/the logo.png b/the logo.png
new file mode 100644
index 0000000..bdc955b
GIT binary patch
literal 2
JcmZQz1ONa700IC2

`;

test('a patch is cut into its files, whatever their names and their lines', () => {
  expect(filesIn(PATCH)).toEqual([
    {
      name: '茶.md',
      isBinary: false,
      notes: [],
      lines: [
        { kind: 'hunk', text: '@@ -1,2 +1,2 @@' },
        { kind: 'same', text: ' # Tea' },
        { kind: 'removed', text: '--- a rule' },
        { kind: 'added', text: '+diff --git a/not b/not' },
      ],
    },
    { name: 'new name.txt', isBinary: false, notes: ['rename from old name.txt'], lines: [] },
    { name: 'the logo.png', isBinary: true, notes: ['new file mode 100644'], lines: [] },
  ]);
});
