// The bundler sets both.
declare const SOMATIZE_BUILD: string | undefined;
declare const SOMATIZE_VERSION: string | undefined;

/** A digest of the source. Another build may lay the cache out differently. */
export const BUILD = typeof SOMATIZE_BUILD === 'string' ? SOMATIZE_BUILD : 'source';

export const VERSION = typeof SOMATIZE_VERSION === 'string' ? SOMATIZE_VERSION : 'source';
