import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { ApiError, takeKeyFromLink } from './api.js';
import { App } from './App.js';
import { SignedIn } from './session.js';
import './styles/base.css';
import './styles/components.css';
import './styles/pages.css';

const queries = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so the browser's idea of being offline says nothing.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && !(error instanceof ApiError) },
    mutations: { networkMode: 'always' },
  },
});

takeKeyFromLink();
addEventListener('hashchange', () => takeKeyFromLink() && void queries.resetQueries());

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <BrowserRouter>
        <SignedIn>
          <App />
        </SignedIn>
      </BrowserRouter>
    </QueryClientProvider>
  </StrictMode>,
);
