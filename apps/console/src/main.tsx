import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queries } from './api/hooks.js';
import { followSignInLinks } from './session/session.js';
import { App } from './shell/app.js';
import './styles/base.css';
import './styles/parts.css';
import './styles/shell.css';
import './styles/views.css';
import './styles/oversight.css';
import './styles/chat.css';

followSignInLinks();

createRoot(document.getElementById('root') ?? document.body).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
