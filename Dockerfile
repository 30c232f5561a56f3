# One image for every command: `docker run droveway shard /world`, `docker run droveway gateway /world`.
ARG NODE_IMAGE=node:24-slim

FROM ${NODE_IMAGE} AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM dependencies AS build
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM ${NODE_IMAGE}
ENV NODE_ENV=production
WORKDIR /app
COPY --from=dependencies /app ./
COPY --from=build /app/dist dist
COPY examples examples
COPY bin bin
COPY LICENSE world.schema.json deploy/docker/health.js ./
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 7350 7351
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s CMD ["node", "/app/health.js"]
# No shell stands between, so SIGTERM reaches the process, and a shard drains.
ENTRYPOINT ["node", "/app/bin/droveway.js"]
CMD ["--help"]
