import type { Technology } from "./technology.ts";

const ORM = "ORM";
const MIGRATOR = "migration tool";
const ENGINE = "SQL database";

/** Tools first, then engines: the block names the first one found as the database tool. */
// deno-fmt-ignore
export const DATABASES: readonly Technology[] = [
  { id: "knex", name: "Knex", shipped: { node: ["knex"] }, files: ["knexfile.*"], group: ORM },
  { id: "prisma", name: "Prisma", packages: { node: ["prisma", "@prisma/client"] }, shipped: { python: ["prisma"] }, group: ORM },
  { id: "typeorm", name: "TypeORM", shipped: { node: ["typeorm", "@nestjs/typeorm"] }, files: ["ormconfig.*"], group: ORM },
  { id: "sequelize", name: "Sequelize", shipped: { node: ["sequelize", "sequelize-typescript", "@sequelize/core"] }, files: [".sequelizerc"], group: ORM },
  { id: "drizzle", name: "Drizzle", packages: { node: ["drizzle-kit"] }, shipped: { node: ["drizzle-orm"] }, files: ["drizzle.config.*"], group: ORM },
  { id: "mikro-orm", name: "MikroORM", shipped: { node: ["@mikro-orm/core"] }, group: ORM },
  { id: "mongoose", name: "Mongoose", shipped: { node: ["mongoose", "@nestjs/mongoose"] }, implies: ["mongodb"], group: ORM },
  { id: "alembic", name: "Alembic", packages: { python: ["alembic", "flask-migrate"] }, files: ["alembic.ini"], implies: ["sqlalchemy"], group: MIGRATOR },
  { id: "sqlalchemy", name: "SQLAlchemy", shipped: { python: ["sqlalchemy", "flask-sqlalchemy", "sqlmodel"] }, group: ORM },
  { id: "django-orm", name: "Django ORM", group: ORM },
  { id: "activerecord", name: "Active Record", shipped: { ruby: ["activerecord", "sinatra-activerecord"] }, group: ORM },
  { id: "eloquent", name: "Eloquent", shipped: { php: ["illuminate/database", "laravel/framework", "laravel/lumen-framework"] }, group: ORM },
  { id: "doctrine", name: "Doctrine", shipped: { php: ["doctrine/orm", "doctrine/doctrine-bundle", "symfony/orm-pack"] }, group: ORM },
  { id: "flyway", name: "Flyway", packages: { jvm: ["org.flywaydb:*", "org.flywaydb.flyway", "io.quarkus:quarkus-flyway", "org.springframework.boot:spring-boot-starter-flyway"] }, group: MIGRATOR },
  { id: "liquibase", name: "Liquibase", packages: { jvm: ["org.liquibase:*", "org.liquibase.gradle", "io.quarkus:quarkus-liquibase", "org.springframework.boot:spring-boot-starter-liquibase"] }, group: MIGRATOR },
  { id: "hibernate", name: "Hibernate", shipped: { jvm: ["org.hibernate:hibernate-core", "org.hibernate:hibernate-entitymanager", "org.hibernate.orm:*", "org.springframework.boot:spring-boot-starter-data-jpa", "io.quarkus:quarkus-hibernate-orm*"] }, group: ORM },
  { id: "efcore", name: "Entity Framework Core", shipped: { dotnet: ["Microsoft.EntityFrameworkCore*", "Npgsql.EntityFrameworkCore.*", "Pomelo.EntityFrameworkCore.*", "Aspire.Npgsql.EntityFrameworkCore.*", "Aspire.Microsoft.EntityFrameworkCore.*", "Microsoft.AspNetCore.Identity.EntityFrameworkCore"] }, group: ORM },
  { id: "gorm", name: "GORM", shipped: { go: ["gorm.io/gorm", "github.com/jinzhu/gorm"] }, group: ORM },
  { id: "sqlx", name: "sqlx", shipped: { rust: ["sqlx"], go: ["github.com/jmoiron/sqlx"] }, group: ORM },
  { id: "diesel", name: "Diesel", shipped: { rust: ["diesel"] }, files: ["diesel.toml"], group: ORM },
  { id: "sea-orm", name: "SeaORM", shipped: { rust: ["sea-orm"] }, group: ORM },
  { id: "ent", name: "ent", shipped: { go: ["entgo.io/ent"] }, group: ORM },
  { id: "ecto", name: "Ecto", shipped: { elixir: ["ecto", "ecto_sql", "ecto_sqlite3", "ash_postgres"] }, group: ORM },
  { id: "postgres", name: "PostgreSQL", group: ENGINE, images: ["postgres", "postgis", "pgvector", "timescaledb"], shipped: {
    node: ["pg", "postgres", "pg-promise", "@neondatabase/serverless", "@vercel/postgres", "@mikro-orm/postgresql", "@prisma/adapter-pg"],
    python: ["psycopg", "psycopg2", "psycopg2-binary", "psycopg-binary", "psycopg-c", "asyncpg", "pg8000"],
    go: ["github.com/lib/pq", "github.com/jackc/pgx*", "gorm.io/driver/postgres"], rust: ["postgres", "tokio-postgres", "deadpool-postgres"], ruby: ["pg"],
    php: ["ext-pgsql", "ext-pdo_pgsql"], jvm: ["org.postgresql:*", "io.quarkus:quarkus-jdbc-postgresql", "io.quarkus:quarkus-reactive-pg-client"], dotnet: ["Npgsql*", "Aspire.Npgsql*"],
    elixir: ["postgrex", "ash_postgres"], dart: ["postgres"] } },
  { id: "mysql", name: "MySQL", group: ENGINE, images: ["mysql"], shipped: {
    node: ["mysql", "mysql2", "mariadb", "@planetscale/database", "@mikro-orm/mysql"], python: ["mysqlclient", "pymysql", "aiomysql", "asyncmy", "mysql-connector-python"],
    go: ["github.com/go-sql-driver/mysql", "gorm.io/driver/mysql"], rust: ["mysql", "mysql_async"], ruby: ["mysql2", "trilogy"], php: ["ext-mysqli", "ext-pdo_mysql"],
    jvm: ["mysql:mysql-connector-java", "com.mysql:*", "org.mariadb.jdbc:*", "io.quarkus:quarkus-jdbc-mysql"],
    dotnet: ["MySql.*", "MySqlConnector", "Pomelo.EntityFrameworkCore.MySql"], elixir: ["myxql"] } },
  { id: "sqlite", name: "SQLite", group: ENGINE, shipped: {
    node: ["sqlite", "sqlite3", "better-sqlite3", "@libsql/client", "expo-sqlite", "@mikro-orm/sqlite"], python: ["aiosqlite"],
    go: ["github.com/mattn/go-sqlite3", "modernc.org/sqlite", "gorm.io/driver/sqlite", "github.com/glebarez/sqlite"], rust: ["rusqlite"], ruby: ["sqlite3"],
    php: ["ext-sqlite3", "ext-pdo_sqlite"], jvm: ["org.xerial:sqlite-jdbc", "androidx.room:room-*"],
    dotnet: ["Microsoft.EntityFrameworkCore.Sqlite*", "Microsoft.Data.Sqlite*", "System.Data.SQLite*"], elixir: ["ecto_sqlite3", "exqlite"], dart: ["sqflite", "sqlite3", "drift"] } },
  { id: "sqlserver", name: "SQL Server", group: ENGINE, shipped: {
    node: ["mssql", "tedious"], python: ["pymssql"], jvm: ["com.microsoft.sqlserver:mssql-jdbc"],
    dotnet: ["Microsoft.EntityFrameworkCore.SqlServer", "Microsoft.Data.SqlClient", "System.Data.SqlClient"] } },
  { id: "mongodb", name: "MongoDB", images: ["mongo"], shipped: {
    node: ["mongodb"], python: ["pymongo", "motor", "mongoengine", "beanie", "flask-pymongo"], go: ["go.mongodb.org/mongo-driver*"], rust: ["mongodb"], ruby: ["mongo", "mongoid"],
    php: ["mongodb/*", "ext-mongodb"], jvm: ["org.mongodb:*", "org.springframework.boot:spring-boot-starter-data-mongodb*"], dotnet: ["MongoDB.Driver"] } },
  { id: "redis", name: "Redis", images: ["redis", "redis-stack-server"], shipped: {
    node: ["redis", "ioredis", "@upstash/redis"], python: ["redis", "aioredis", "django-redis"], go: ["github.com/redis/go-redis*", "github.com/go-redis/redis*", "github.com/gomodule/redigo"],
    rust: ["redis"], ruby: ["redis"], php: ["predis/predis", "ext-redis"], dotnet: ["StackExchange.Redis", "Aspire.StackExchange.Redis*", "Microsoft.Extensions.Caching.StackExchangeRedis"], elixir: ["redix"],
    jvm: ["redis.clients:jedis", "io.lettuce:*", "org.redisson:*", "org.springframework.boot:spring-boot-starter-data-redis*"] } },
];

/** Whether an id is an engine's. Its packages are clients with versions of their own. */
export function isDatabaseEngine(id: string): boolean {
  const positionOf = (wanted: string): number => DATABASES.findIndex((row) => row.id === wanted);
  return positionOf(id) >= positionOf("postgres");
}
