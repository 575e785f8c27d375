ARG NODE_IMAGE=node:24-alpine

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts --include=dev --no-audit --no-fund
RUN npm run build
RUN npm prune --ignore-scripts --omit=dev --no-audit --no-fund
# npm keeps TypeScript, as an optional peer of a library.
RUN rm -rf node_modules/typescript apps/*/src libs/*/src scripts tsconfig*.json package-lock.json
RUN find node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.[cm]ts' \) -delete
RUN chmod -R a+rX . && chmod a+x apps/cli/bin/onduty && mkdir bin && ln -s ../apps/cli/bin/onduty bin/onduty

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /app .
ENV NODE_ENV=production ONDUTY_HOST=0.0.0.0 ONDUTY_PORT=4680 PATH=/app/bin:$PATH
# A number, because Kubernetes cannot tell from a name that the user is not root.
USER 1000:1000
EXPOSE 4680
CMD ["onduty", "--help"]
