declare module 'street-types' {
  const streetTypes: { suffix: string; abbrs: string[]; standardAbbr: string }[];
  export default streetTypes;
}
