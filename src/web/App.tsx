import { lazy, Suspense } from 'react';
import { Link, NavLink, Outlet, Route, Routes } from 'react-router';
import { Loading } from './components/states.js';
import { EntityPage } from './entity/EntityPage.js';
import icon from './icon.svg';
import { ReviewPage } from './review/ReviewPage.js';
import { RunPage } from './runs/RunPage.js';
import { RunsPage } from './runs/RunsPage.js';
import { SearchPage } from './search/SearchPage.js';
import { SignIn, useIsAdmin, useSession, useSignIn } from './session.js';
import { SourcePage } from './sources/SourcePage.js';
import { SourcesPage } from './sources/SourcesPage.js';

const MapPage = lazy(() => import('./map/MapPage.js'));

export function App() {
  const { name, role } = useSession();
  const isAdmin = useIsAdmin();
  const signIn = useSignIn();
  return (
    <>
      <header className="top">
        <Link className="brand" to="/">
          <img src={icon} alt="" width={22} height={22} /> Namesake
        </Link>
        <nav aria-label="Main">
          <NavLink to="/" end>
            Search
          </NavLink>
          <NavLink to="/map">Map</NavLink>
          {isAdmin && (
            <>
              <NavLink to="/review">Review</NavLink>
              <NavLink to="/sources">Sources</NavLink>
              <NavLink to="/runs">Runs</NavLink>
            </>
          )}
          <a href="/docs">API</a>
        </nav>
        {role === 'anonymous' ? (
          <Link to="/runs">Sign in</Link>
        ) : (
          <button className="link" onClick={() => signIn(null)} title={`Signed in as ${name}`}>
            Sign out
          </button>
        )}
      </header>
      <main>
        <Suspense fallback={<Loading />}>
          <Routes>
            <Route index element={<SearchPage />} />
            <Route path="entity/:id" element={<EntityPage />} />
            <Route path="map" element={<MapPage />} />
            <Route element={isAdmin ? <Outlet /> : <SignIn />}>
              <Route path="review" element={<ReviewPage />} />
              <Route path="sources" element={<SourcesPage />} />
              <Route path="sources/:name" element={<SourcePage />} />
              <Route path="runs" element={<RunsPage />} />
              <Route path="runs/:id" element={<RunPage />} />
            </Route>
          </Routes>
        </Suspense>
      </main>
    </>
  );
}
