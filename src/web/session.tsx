import { useQuery, useQueryClient } from '@tanstack/react-query';
import { createContext, useContext, type ReactNode } from 'react';
import { answer, api, ApiError, storedKey, storeKey, type Schemas } from './api.js';
import { Field } from './components/Field.js';
import { Loaded } from './components/states.js';

const SessionContext = createContext<Schemas['Session'] | undefined>(undefined);

export const useSession = () => useContext(SessionContext) as Schemas['Session'];
export const useIsAdmin = (): boolean => useSession().role === 'admin';

/** Changes the key, and forgets all that was read with the last one. */
export function useSignIn(): (key: string | null) => void {
  const queries = useQueryClient();
  return (key) => {
    storeKey(key);
    void queries.resetQueries();
  };
}

export function SignedIn({ children }: { children: ReactNode }) {
  const session = useQuery({ queryKey: ['session'], queryFn: () => answer(api.GET('/v1/session')) });
  if (session.error instanceof ApiError && session.error.status === 401) {
    return (
      <main>
        <SignIn refused={storedKey() !== null} />
      </main>
    );
  }
  return <Loaded query={session}>{(value) => <SessionContext value={value}>{children}</SessionContext>}</Loaded>;
}

export function SignIn({ refused }: { refused?: boolean }) {
  const signIn = useSignIn();
  return (
    <form className="card sign-in" action={(form) => signIn(String(form.get('key')).trim())}>
      <h1>Sign in to Namesake</h1>
      <p className="quiet">
        Open the link that the server printed when it started, or paste a key. <code>namesake keys create</code> makes
        one.
      </p>
      <Field label="API key">
        <input name="key" type="password" required pattern="\s*[!-~]+\s*" autoComplete="current-password" />
      </Field>
      {refused && (
        <p className="notice bad" role="alert">
          That key is not valid, or has been revoked.
        </p>
      )}
      <button className="primary">Sign in</button>
    </form>
  );
}
