// A body may be a stranger's, so each field that is wrong falls back to nothing by itself.
import * as v from 'valibot';

export const maybe = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
export const many = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.array(schema), () => []);
