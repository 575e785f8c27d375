const CIRCLE = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18';

const PATHS = {
  today: `${CIRCLE}M12 7.5V12l3 2`,
  chat: 'M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3',
  approvals: `${CIRCLE}M8.2 12.3l2.6 2.6 5-5.4`,
  tasks: 'M3.5 7l1.8 1.8L8.5 5M3.5 16l1.8 1.8L8.5 14M12.5 7h8M12.5 16h8',
  routines: 'M4 11V10a4 4 0 0 1 4-4h11l-3-3M20 13v1a4 4 0 0 1-4 4H5l3 3',
  outbox: 'M21 3L3 10l7.5 3.5L14 21zM10.5 13.5L21 3',
  incidents: 'M12 4l9.5 16h-19zM12 10.5v4M12 17.2v.1',
  policy: 'M12 3l8 3v6c0 4.5-3.3 7.7-8 9-4.7-1.3-8-4.5-8-9V6z',
  memories: 'M7 3h10a1 1 0 0 1 1 1v17l-6-4.5L6 21V4a1 1 0 0 1 1-1',
  skills:
    'M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.2 15.2L20 20',
  spending: 'M4 20h16M7 20v-7M12 20V5M17 20v-10',
  more: 'M4 7h16M4 12h16M4 17h16',
  pause: 'M9 5v14M15 5v14',
  play: 'M8 5l11 7-11 7z',
  send: 'M12 19V5M6 11l6-6 6 6',
  attach:
    'M19 11.5l-7 7a4.6 4.6 0 0 1-6.5-6.5l7.5-7.5a3 3 0 0 1 4.3 4.3L10 16a1.5 1.5 0 0 1-2-2l6.5-6.5',
  download: 'M12 4v11M7 10.5l5 5 5-5M5 20h14',
  close: 'M6 6l12 12M18 6L6 18',
  back: 'M14 6l-6 6 6 6',
  onward: 'M10 6l6 6-6 6',
  system: `${CIRCLE}v18M12 8h7.5M12 12h9M12 16h7.5`,
  light:
    'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5',
  dark: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
