import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const users = sqliteTable('users', {
  id: text('id').primaryKey(),
  email: text('email').notNull().unique(),
  name: text('name').notNull(),
  roles: text('roles', { mode: 'json' }).$type<string[]>().notNull(),
  passwordHash: text('password_hash'),
  /** The OpenID issuer that vouches for the person. Null for a local account. */
  provider: text('provider'),
  /** The time step of the last TOTP code taken. Null without a second factor. */
  codeStep: integer('code_step'),

  disabled: integer('disabled', { mode: 'boolean' }).notNull(),
  expiresOn: text('expires_on'),
  hiddenNamespaces: text('hidden_namespaces', { mode: 'json' }).$type<string[]>().notNull(),
  createdAt: integer('created_at').notNull(),
});

export const apiKeys = sqliteTable('api_keys', {
  id: text('id').primaryKey(),
  hash: text('hash').notNull().unique(),
  hint: text('hint').notNull(),
  name: text('name').notNull(),
  role: text('role').notNull(),
  namespaces: text('namespaces', { mode: 'json' }).$type<string[]>(),
  createdAt: integer('created_at').notNull(),
  environment: text('environment').notNull(),
  hiddenNamespaces: text('hidden_namespaces', { mode: 'json' }).$type<string[]>().notNull(),
  revokedAt: integer('revoked_at'),
});

/** Failed sign-ins in a row, by a digest of the address. */
export const attempts = sqliteTable('attempts', {
  id: text('id').primaryKey(),
  failures: integer('failures').notNull(),
  at: integer('at').notNull(),
});

/** A one-time link. With no user it makes the first admin. */
export const invitations = sqliteTable('invitations', {
  hash: text('hash').primaryKey(),
  userId: text('user_id'),
  expiresAt: integer('expires_at').notNull(),
});

/** A signed-in browser. The id is the hash of its token. */
export const sessions = sqliteTable('sessions', {
  id: text('id').primaryKey(),
  userId: text('user_id').notNull(),
  browser: text('browser').notNull(),
  createdAt: integer('created_at').notNull(),
  usedAt: integer('used_at').notNull(),
});
