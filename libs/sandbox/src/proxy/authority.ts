import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import { DAY_MS } from '@onduty/kernel';
import * as x509 from '@peculiar/x509';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
/** Longer than the longest task. */
const VALID_DAYS = 60;

const newKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);

/** Vouches for the proxy to one program. Its key is never written down. */
export interface CertificateAuthority {
  certificate: string;
  issue(host: string): Promise<{ key: string; cert: string }>;
}

export async function createAuthority(): Promise<CertificateAuthority> {
  const [own, server] = await Promise.all([newKeys(), newKeys()]);
  const common = {
    signingAlgorithm: ALGORITHM,
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + VALID_DAYS * DAY_MS),
  };
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: 'CN=Onduty sandbox authority',
    keys: own,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(own.publicKey),
    ],
  });
  const key = KeyObject.from(server.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();

  return {
    certificate: root.toString('pem'),
    async issue(host) {
      const cert = await x509.X509CertificateGenerator.create({
        ...common,
        subject: 'CN=Onduty sandbox proxy',
        issuer: root.subject,
        publicKey: server.publicKey,
        signingKey: own.privateKey,
        extensions: [
          new x509.SubjectAlternativeNameExtension([
            { type: isIP(host) ? 'ip' : 'dns', value: host },
          ]),
          new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
          await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
        ],
      });
      return { key, cert: cert.toString('pem') };
    },
  };
}
