FROM node:22-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM dependencies AS build
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM node:22-slim
ENV NODE_ENV=production XDG_STATE_HOME=/state
# A new volume takes its owner from the directory that it covers.
RUN mkdir /state && chown node:node /state
WORKDIR /app
COPY --from=build /app/package.json /app/docker/config.json /app/docker/lifeline.js ./
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
USER node
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["--help"]
