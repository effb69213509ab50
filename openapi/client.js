import createFetchClient from 'openapi-fetch';

export const createClient = ({ key, ...options }) =>
  createFetchClient({ ...options, headers: { ...(key && { authorization: `Bearer ${key}` }), ...options.headers } });
