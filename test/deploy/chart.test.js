import { beforeAll, describe, expect, it } from 'vitest';
import { CHART, environmentOf, render, renderText } from './support/chart.js';
import { anyObjectOf, startKubernetes } from './support/kubernetes.js';

const OWN_SERVERS = {
  nats: { externalUrl: 'tls://nats.example.com:4222', externalMonitoring: 'nats.example.com:8222' },
  postgres: { external: true },
};
const ELABORATE = {
  images: { registry: 'registry.example.com/team/', pullSecrets: ['registry'] },
  pools: {
    default: { employees: ['ada', 'bo'] },
    'big-gpu': {
      image: 'gpu:1',
      secret: 'gpu',
      employees: ['cy'],
      concurrency: 1,
      drainSeconds: 0,
    },
    plain: { employees: [] },
    coder: { employees: [], volume: { persistentVolumeClaim: { claimName: 'code' } } },
  },
  services: { loop: { replicas: 5, nodeSelector: { size: 'large' } } },
  env: { https_proxy: 'http://proxy.example.com:3128' },
  employeesVolume: { persistentVolumeClaim: { claimName: 'employees' } },
  monitoring: { podMonitor: true },
  networkPolicy: { clients: [{ ipBlock: { cidr: '10.0.0.0/8' } }] },
};

describe('on a real API server, at the restricted pod security level', () => {
  let kubectl, helm;
  const apply = (text, ...flags) =>
    kubectl(['apply', '--warnings-as-errors', '--filename=-', ...flags], text);
  const names = async (kind) => (await kubectl(['get', kind, '--output=name'])).trim().split('\n');

  beforeAll(async () => {
    ({ kubectl, helm } = await startKubernetes());
    const labels = { 'pod-security.kubernetes.io/warn': 'restricted' };
    const items = [
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'onduty', labels } },
      anyObjectOf('keda.sh', 'v1alpha1', 'ScaledObject'),
      anyObjectOf('monitoring.coreos.com', 'v1', 'PodMonitor'),
    ];
    await apply(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
    await kubectl(['wait', '--for=condition=Established', '--all', 'crd']);
  });

  it.each([
    ['its defaults', {}],
    ["the user's own servers", OWN_SERVERS],
    ['most settings changed', ELABORATE],
    ['one NATS and no KEDA', { nats: { replicas: 1 }, keda: { enabled: false } }],
  ])('is accepted with %s', async (_what, values) => {
    const answer = await apply(await renderText(values), '--dry-run=server');
    expect(answer).toContain('deployment.apps/onduty-coordinator created');
  });

  it('would be refused if a pod could run as root', async () => {
    const asRoot = (await renderText()).replace('runAsNonRoot: true', 'runAsNonRoot: false');
    await expect(apply(asRoot, '--dry-run=server')).rejects.toThrow('PodSecurity');
  });

  it('installs, migrates again on an upgrade, and stops for a restore', async () => {
    await helm(['install', 'onduty', CHART]);
    const [firstJob] = await names('jobs');
    await helm(['upgrade', 'onduty', CHART, '--set=images.onduty=onduty:next']);
    expect(await names('jobs')).toEqual([expect.stringContaining('onduty-migrate-')]);
    expect(await names('jobs')).not.toContain(firstJob);

    await helm(['upgrade', 'onduty', CHART, '--set=stopped=true']);
    expect(await names('deployments')).toEqual(['deployment.apps/onduty-cli']);
    expect(await names('statefulsets')).toHaveLength(2);
  });
});

it('gives every pod a network policy, and every service a disruption budget', async () => {
  const chart = await render(ELABORATE);
  const pods = ['Deployment', 'StatefulSet', 'Job'].flatMap(chart.components).sort();
  expect(chart.components('NetworkPolicy')).toEqual(pods);
  expect(chart.components('PodDisruptionBudget')).toEqual(
    pods.filter((name) => !['cli', 'migrate', 'postgres'].includes(name)),
  );
  const toPostgres = JSON.stringify(chart.find('NetworkPolicy', 'postgres').spec.ingress);
  expect(pods.filter((name) => toPostgres.includes(`"${name}"`)).join()).toBe(
    'api,cli,loop,migrate,projector,routines,watchdog',
  );
});

it("leaves a pool's size to KEDA, and gives its tasks time to end", async () => {
  const chart = await render(ELABORATE);
  expect(chart.find('Deployment', 'executor-default').spec).not.toHaveProperty('replicas');
  expect(chart.podOf('executor-default').terminationGracePeriodSeconds).toBe(1830);
  expect(chart.podOf('executor-big-gpu').terminationGracePeriodSeconds).toBe(30);
  expect(chart.containerOf('executor-big-gpu')).toMatchObject({
    image: 'registry.example.com/team/gpu:1',
    envFrom: [{ secretRef: { name: 'gpu' } }],
  });
  expect(chart.find('ScaledObject', 'executor-big-gpu').spec).toMatchObject({
    scaleTargetRef: { name: 'onduty-executor-big-gpu' },
    minReplicaCount: 0,
    triggers: [
      { metadata: { stream: 'ONDUTY_WORK', consumer: 'big-gpu', lagThreshold: '1' } },
      { metadata: { stream: 'ONDUTY_READS', consumer: 'big-gpu', lagThreshold: '1' } },
    ],
  });
});

it.each([
  ['default', 'NATS_POOL_DEFAULT_PASSWORD', 'onduty-workers', ['ada', 'bo']],
  ['big-gpu', 'NATS_POOL_BIG_GPU_PASSWORD', 'gpu', ['cy']],
  ['plain', 'NATS_POOL_PLAIN_PASSWORD', 'onduty-workers-plain', []],
])('gives the pool %s only its own password, Secret and folders', async (pool, key, name, ids) => {
  const chart = await render(ELABORATE);
  const { env, envFrom, volumeMounts } = chart.containerOf(`executor-${pool}`);
  expect(env.flatMap(({ valueFrom }) => valueFrom?.secretKeyRef.key ?? [])).toEqual([key]);
  expect(env).toContainEqual({ name: 'ONDUTY_SANDBOX', value: 'container' });
  expect(envFrom).toEqual([{ secretRef: { name, optional: true } }]);
  expect(volumeMounts).toEqual([
    { name: 'tmp', mountPath: '/tmp' },
    ...ids.map((id) => ({
      name: 'employees',
      subPath: id,
      mountPath: `/employees/${id}`,
      readOnly: true,
    })),
  ]);
  expect(chart.podOf(`executor-${pool}`).automountServiceAccountToken).toBe(false);
  // The services mask its values.
  expect(chart.containerOf('routines').envFrom).toContainEqual(envFrom[0]);
});

it("keeps a pool's sessions on its volume", async () => {
  const chart = await render(ELABORATE);
  const { env, volumeMounts } = chart.containerOf('executor-coder');
  expect(env).toContainEqual({ name: 'ONDUTY_DATA_DIR', value: '/data/onduty' });
  expect(volumeMounts).toContainEqual({ name: 'data', mountPath: '/data' });
  expect(chart.podOf('executor-coder').volumes).toContainEqual({
    name: 'data',
    persistentVolumeClaim: { claimName: 'code' },
  });
});

it("reaches the user's own servers, and runs none", async () => {
  const chart = await render(OWN_SERVERS);
  const secret = { NATS_PROJECTOR_PASSWORD: 'word', ONDUTY_DATABASE_URL: 'postgres://theirs' };
  expect(environmentOf(chart.containerOf('projector'), secret)).toMatchObject({
    ONDUTY_NATS_URL: 'tls://projector:word@nats.example.com:4222',
    ONDUTY_DATABASE_URL: 'postgres://theirs',
  });
  expect(chart.components('StatefulSet')).toEqual([]);
});

it.each([
  [{ nats: { replica: 3 } }, 'replica'],
  [{ pools: { My_Pool: {} } }, 'My_Pool'],
  [{ employeesVolume: { hostPath: { path: '/srv' } } }, 'Set pools.default.employees'],
  [{ pools: { default: { employees: ['ada'] } } }, 'needs employeesVolume'],
  [{ ...ELABORATE, pools: { default: { employees: ['..'] } } }, 'pattern'],
  [{ workers: { employees: ['ada'] } }, 'employees'],
  [{ nats: { externalUrl: 'nats://user:word@host:4222' } }, 'externalUrl'],
  [{ nats: { externalUrl: 'nats://host:4222' } }, 'externalMonitoring'],
])('refuses %j', async (values, cause) => {
  await expect(renderText(values)).rejects.toThrow(cause);
});
